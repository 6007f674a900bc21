using System;

namespace Tickwire
{
    /// <summary>One component of every entity that has it. It lasts until the next <c>All</c> of that component.</summary>
    public readonly ref struct Column<T> where T : unmanaged
    {
        internal Column(ReadOnlySpan<Entity> entities, ReadOnlySpan<T> values)
        {
            Entities = entities;
            Values = values;
        }

        /// <summary>The entities, in an order that may change with each update.</summary>
        public ReadOnlySpan<Entity> Entities { get; }

        /// <summary>Their values, in that order.</summary>
        public ReadOnlySpan<T> Values { get; }

        /// <summary>Each entity with its value.</summary>
        public Enumerator GetEnumerator() => new Enumerator(this);

        /// <summary>What <c>foreach</c> uses.</summary>
        public ref struct Enumerator
        {
            private readonly Column<T> column;
            private int index;

            internal Enumerator(Column<T> column)
            {
                this.column = column;
                index = -1;
            }

            /// <summary>The entity that it has come to.</summary>
            public readonly (Entity Entity, T Value) Current => (column.Entities[index], column.Values[index]);

            /// <summary>Goes on to the next, if there is one.</summary>
            public bool MoveNext() => ++index < column.Entities.Length;
        }
    }
}
