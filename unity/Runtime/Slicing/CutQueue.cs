using System.Collections.Generic;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>The cuts that are not done, oldest first.</summary>
    static class CutQueue
    {
        static readonly List<SliceOperation> pending = new List<SliceOperation>();
        static readonly List<SliceOperation> polled = new List<SliceOperation>();

        public static void Add(SliceOperation operation)
        {
            FrameLoop.Install();
            pending.Add(operation);
        }

        public static void Remove(SliceOperation operation) => pending.Remove(operation);

        /// <summary>The oldest earlier cut of one of the same objects.</summary>
        public static SliceOperation? BlockerOf(SliceOperation operation)
        {
            foreach (var earlier in pending)
            {
                if (earlier == operation) break;
                foreach (var target in operation.Targets)
                {
                    if (earlier.Targets.Contains(target)) return earlier;
                }
            }
            return null;
        }

        /// <summary>Points the cuts that wait for an object at its pieces. A character stays among them.</summary>
        public static void Replace(GameObject original, List<Piece> pieces, bool stays)
        {
            foreach (var operation in pending)
            {
                if (!operation.Targets.Contains(original)) continue;
                if (!stays) operation.Targets.Remove(original);

                // Hits that each broke the shards of those before would multiply them.
                bool sparesDebris = operation.Cutter.Blows.Count > 0 && operation.Cutter.Kind == CutKind.LocalFracture;
                foreach (var piece in pieces)
                {
                    if (!sparesDebris || piece.Stays || piece.IsStanding) operation.Targets.Add(piece.gameObject);
                }
            }
        }

        /// <summary>A fracture of all of a root that a hit has asked for.</summary>
        public static SliceOperation? FractureOf(GameObject root)
        {
            foreach (var operation in pending)
            {
                if (operation.Cutter is { Kind: CutKind.Fracture, Blows: { Count: > 0 } } && operation.Targets.Contains(root)) return operation;
            }
            return null;
        }

        public static bool Uses(KerfBlade blade)
        {
            foreach (var operation in pending)
            {
                if (operation.Cutter.Blade == blade) return true;
            }
            return false;
        }

        public static void Forget(GameObject target)
        {
            foreach (var operation in pending) operation.Targets.Remove(target);
        }

        public static void Update()
        {
            // A cut that ends runs the user's code, which may add and finish others.
            polled.Clear();
            foreach (var operation in pending) polled.Add(operation);
            foreach (var operation in polled) operation.Poll();
            polled.Clear();
        }

        public static void CancelAll()
        {
            while (pending.Count > 0) pending[pending.Count - 1].Cancel();
        }
    }
}
