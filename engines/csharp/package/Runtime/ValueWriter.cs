using System;
using System.ComponentModel;
using System.Runtime.InteropServices;
using System.Text;

namespace Tickwire
{
    /// <summary>Turns a value into the library's bytes, for the code that <c>tickwire types</c> writes. Null is empty.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public sealed class ValueWriter
    {
        private byte[] buffer = new byte[1024];

        internal ValueWriter() { }

        internal int Size { get; private set; }

        internal byte[] FromStart<T>(T value) where T : IValue
        {
            Size = 0;
            value.Write(this);
            return buffer;
        }

        private Span<byte> Append(int count)
        {
            if (Size + count > buffer.Length)
            {
                System.Array.Resize(ref buffer, (Size + count) * 2);
            }
            Size += count;
            return buffer.AsSpan(Size - count, count);
        }

        private void Append(ReadOnlySpan<byte> bytes) => bytes.CopyTo(Append(bytes.Length));

        /// <summary>One whose size never varies.</summary>
        public void Fixed<T>(T value) where T : unmanaged => Append(MemoryMarshal.AsBytes(MemoryMarshal.CreateSpan(ref value, 1)));

        /// <summary>A string.</summary>
        public void Text(string? text)
        {
            int length = Encoding.UTF8.GetByteCount(text.AsSpan());
            Fixed(length);
            var padded = Append((length + 3) & ~3);
            padded.Clear();
            Encoding.UTF8.GetBytes(text.AsSpan(), padded);
        }

        /// <summary>A struct.</summary>
        public void Value<T>(T value) where T : struct, IValue => value.Write(this);

        /// <summary>A list whose items' size never varies.</summary>
        public void Array<T>(T[]? items) where T : unmanaged
        {
            Fixed(items?.Length ?? 0);
            Append(MemoryMarshal.AsBytes(items.AsSpan()));
        }

        /// <summary>Any other list.</summary>
        public void List<T>(T[]? items, Action<ValueWriter, T> writeItem)
        {
            Fixed(items?.Length ?? 0);
            foreach (T item in items.AsSpan())
            {
                writeItem(this, item);
            }
        }

        /// <summary>A value that may be absent. It takes its bytes even then.</summary>
        public void Optional<T>(Optional<T> item, Action<ValueWriter, T> writeItem)
        {
            Fixed<Bool32>(item.HasValue);
            writeItem(this, item.GetValueOrDefault());
        }
    }
}
