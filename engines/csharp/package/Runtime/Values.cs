using System;
using System.Runtime.InteropServices;

namespace Tickwire
{
    /// <summary>A struct that <c>tickwire types</c> wrote.</summary>
    public interface IValue
    {
        /// <summary>Takes each of its fields.</summary>
        void Read(ValueReader reader);

        /// <summary>Gives each of its fields.</summary>
        void Write(ValueWriter writer);
    }

    /// <summary>A component, input, message, command, reply or effect.</summary>
    public interface IGameType : IValue
    {
        /// <summary>The game's name for it.</summary>
        string Name { get; }

        /// <summary>Its fields, to check against the game's.</summary>
        string Shape { get; }
    }

    /// <summary>A command that is answered with a <typeparamref name="TReply"/>.</summary>
    public interface IRequest<TReply> : IGameType where TReply : struct, IGameType { }

    /// <summary>An entity's id, which is the same on every machine. The default is no entity.</summary>
    [StructLayout(LayoutKind.Sequential, Pack = 4)]
    public readonly struct Entity : IEquatable<Entity>
    {
        /// <summary>The entity of this id.</summary>
        public Entity(ulong id) => Id = id;

        /// <summary>Its number.</summary>
        public ulong Id { get; }

        /// <summary>The entity whose components are the game's world-wide state.</summary>
        public static Entity Globals => new Entity(1UL << 61);

        /// <summary>Whether they are the same entity.</summary>
        public static bool operator ==(Entity left, Entity right) => left.Id == right.Id;

        /// <summary>Whether they are different entities.</summary>
        public static bool operator !=(Entity left, Entity right) => left.Id != right.Id;

        /// <inheritdoc/>
        public bool Equals(Entity other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Entity other && this == other;

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"#{Id:x8}";
    }

    /// <summary>A <c>bool</c> of four bytes, as the library keeps one.</summary>
    public readonly struct Bool32
    {
        private readonly int bit;

        private Bool32(bool isSet) => bit = isSet ? 1 : 0;

        /// <summary>Whether it is set.</summary>
        public static implicit operator bool(Bool32 flag) => flag.bit != 0;

        /// <summary>One that is set, or not.</summary>
        public static implicit operator Bool32(bool isSet) => new Bool32(isSet);

        /// <inheritdoc/>
        public override string ToString() => ((bool)this).ToString();
    }

    /// <summary>A value that may be absent, as the default is.</summary>
    [StructLayout(LayoutKind.Sequential, Pack = 4)]
    public readonly struct Optional<T>
    {
        private readonly Bool32 hasValue;
        private readonly T held;

        /// <summary>One that is present.</summary>
        public Optional(T value)
        {
            hasValue = true;
            held = value;
        }

        /// <summary>Whether it is present.</summary>
        public bool HasValue => hasValue;

        /// <summary>The value, which must be present.</summary>
        public T Value => HasValue ? held : throw new InvalidOperationException("The optional value is absent.");

        /// <summary>One that is present.</summary>
        public static implicit operator Optional<T>(T value) => new Optional<T>(value);

        /// <summary>The value, or the default of its type.</summary>
        public T GetValueOrDefault() => held;
    }
}
