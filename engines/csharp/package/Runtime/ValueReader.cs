using System;
using System.ComponentModel;
using System.Runtime.InteropServices;
using System.Text;

namespace Tickwire
{
    /// <summary>Takes a value from the library's bytes, for the code that <c>tickwire types</c> writes.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public sealed class ValueReader
    {
        private int position;

        internal ValueReader() { }

        internal byte[] Buffer { get; private set; } = new byte[1024];

        internal void Reserve(nint size)
        {
            if (size > Buffer.Length)
            {
                Buffer = new byte[size * 2];
            }
        }

        internal T FromStart<T>() where T : struct, IValue
        {
            position = 0;
            return Value<T>();
        }

        private void Fill(Span<byte> bytes)
        {
            Buffer.AsSpan(position, bytes.Length).CopyTo(bytes);
            position += bytes.Length;
        }

        /// <summary>One whose size never varies.</summary>
        public T Fixed<T>() where T : unmanaged
        {
            T value = default;
            Fill(MemoryMarshal.AsBytes(MemoryMarshal.CreateSpan(ref value, 1)));
            return value;
        }

        /// <summary>A string.</summary>
        public string Text()
        {
            int length = Fixed<int>();
            string text = Encoding.UTF8.GetString(Buffer, position, length);
            position += (length + 3) & ~3;
            return text;
        }

        /// <summary>A struct.</summary>
        public T Value<T>() where T : struct, IValue
        {
            T value = default;
            value.Read(this);
            return value;
        }

        /// <summary>A list whose items' size never varies.</summary>
        public T[] Array<T>() where T : unmanaged
        {
            var items = new T[Fixed<int>()];
            Fill(MemoryMarshal.AsBytes(items.AsSpan()));
            return items;
        }

        /// <summary>Any other list.</summary>
        public T[] List<T>(Func<ValueReader, T> readItem)
        {
            var items = new T[Fixed<int>()];
            for (int index = 0; index < items.Length; index++)
            {
                items[index] = readItem(this);
            }
            return items;
        }

        /// <summary>A value that may be absent. It takes its bytes even then.</summary>
        public Optional<T> Optional<T>(Func<ValueReader, T> readItem)
        {
            bool isPresent = Fixed<Bool32>();
            T item = readItem(this);
            return isPresent ? new Optional<T>(item) : default;
        }
    }
}
