using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Tickwire
{
    public sealed partial class Client
    {
        private const int FirstCapacity = 64;

        private readonly Dictionary<Type, (Entity[] Entities, Array Values)> columns = new Dictionary<Type, (Entity[], Array)>();
        private Entity[] holders = new Entity[FirstCapacity];

        /// <summary>A component of every entity that has it, in one call. It allocates only when their number sets a record.</summary>
        public ComponentColumn<T> All<T>() where T : unmanaged, IGameType
        {
            if (!columns.TryGetValue(typeof(T), out var column))
            {
                columns[typeof(T)] = column = (new Entity[FirstCapacity], new T[FirstCapacity]);
            }
            int result;
            nint count;
            while ((result = ReadAll<T>(column.Entities, (T[])column.Values, out count)) == Native.TooSmall)
            {
                columns[typeof(T)] = column = (new Entity[count * 2], new T[count * 2]);
            }
            Native.Check(result);
            return new ComponentColumn<T>(column.Entities, (T[])column.Values, (int)count);
        }

        /// <summary>The same, into your own spans, which must have room. It returns how many there are.</summary>
        public int CopyAll<T>(Span<Entity> entities, Span<T> values) where T : unmanaged, IGameType
        {
            Native.Check(ReadAll(entities, values, out nint count));
            return (int)count;
        }

        /// <summary>The entities that have a component of any kind, such as a marker or one with text. It lasts until the next call.</summary>
        public ReadOnlySpan<Entity> EntitiesWith<T>() where T : struct, IGameType
        {
            byte noValues = 0;
            int result;
            nint count;
            while ((result = Native.tickwire_read_all(
                handle, NumberOf<T>(), ref Native.Start<Entity>(holders), ref noValues, 0, holders.Length, out count)) == Native.TooSmall)
            {
                holders = new Entity[count * 2];
            }
            Native.Check(result);
            return holders.AsSpan(0, (int)count);
        }

        /// <summary>One entity's component, if it has it. World-wide state is on <see cref="Entity.Globals"/>.</summary>
        public bool TryGet<T>(Entity entity, out T value) where T : struct, IGameType
        {
            int result;
            while ((result = Native.tickwire_read(
                handle, entity.Id, NumberOf<T>(), reader.Buffer, reader.Buffer.Length, out nint size)) == Native.TooSmall)
            {
                reader.Reserve(size);
            }
            bool hasIt = Native.Check(result);
            value = hasIt ? reader.FromStart<T>() : default;
            return hasIt;
        }

        private int ReadAll<T>(Span<Entity> entities, Span<T> values, out nint count) where T : unmanaged, IGameType
        {
            int size = MemoryMarshal.AsBytes(stackalloc T[1]).Length;
            int capacity = Math.Min(entities.Length, values.Length);
            return Native.tickwire_read_all(
                handle, NumberOf<T>(), ref Native.Start(entities), ref Native.Start(values), size, capacity, out count);
        }
    }
}
