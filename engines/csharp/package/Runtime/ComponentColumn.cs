using System;

namespace Tickwire
{
    /// <summary>One component of every entity that has it. It lasts until the next <c>All</c> of that component.</summary>
    public readonly struct ComponentColumn<T> where T : unmanaged
    {
        // Not spans, so that an async method or a coroutine may loop over it.
        private readonly Entity[] entities;
        private readonly T[] values;
        private readonly int count;

        internal ComponentColumn(Entity[] entities, T[] values, int count)
        {
            this.entities = entities;
            this.values = values;
            this.count = count;
        }

        /// <summary>The entities, in an order that may change with each update.</summary>
        public ReadOnlySpan<Entity> Entities => entities.AsSpan(0, count);

        /// <summary>Their values, in that order.</summary>
        public ReadOnlySpan<T> Values => values.AsSpan(0, count);

        /// <summary>Each entity with its value.</summary>
        public Enumerator GetEnumerator() => new Enumerator(this);

        /// <summary>What <c>foreach</c> uses.</summary>
        public struct Enumerator
        {
            private readonly ComponentColumn<T> column;
            private int index;

            internal Enumerator(ComponentColumn<T> column)
            {
                this.column = column;
                index = -1;
            }

            /// <summary>The entity that it has come to.</summary>
            public readonly (Entity Entity, T Value) Current => (column.entities[index], column.values[index]);

            /// <summary>Goes on to the next, if there is one.</summary>
            public bool MoveNext() => ++index < column.count;
        }
    }
}
