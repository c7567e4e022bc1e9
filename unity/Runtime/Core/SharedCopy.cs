using System;
using System.Collections.Generic;
using Object = UnityEngine.Object;

namespace Kerf.Unity
{
    /// <summary>A native copy of something of Unity's, which several components may use.</summary>
    abstract class SharedCopy
    {
        int users;
        Action? forget;

        /// <summary>False once the original has changed beyond repair, or the context has gone.</summary>
        public abstract bool IsCurrent { get; }

        public void Release()
        {
            if (--users > 0) return;
            forget?.Invoke();
            Dispose();
        }

        protected abstract void Dispose();

        /// <summary>The copies of one kind, by their originals.</summary>
        public sealed class Table<TKey, TCopy> where TKey : Object where TCopy : SharedCopy
        {
            readonly Dictionary<TKey, TCopy> copies = new Dictionary<TKey, TCopy>();
            readonly Func<TKey, TCopy> create;

            public Table(Func<TKey, TCopy> create) => this.create = create;

            public TCopy? Find(TKey original) => copies.TryGetValue(original, out var copy) && copy.IsCurrent ? copy : null;

            /// <summary>Release the result when done with it.</summary>
            public TCopy Acquire(TKey original)
            {
                var copy = Find(original) ?? Add(original);
                copy.users++;
                return copy;
            }

            TCopy Add(TKey original)
            {
                var copy = copies[original] = create(original);
                copy.forget = () =>
                {
                    if (copies.TryGetValue(original, out var listed) && listed == copy) copies.Remove(original);
                };
                return copy;
            }
        }
    }
}
