using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>Shards, of any renderers, that stay together after a cut.</summary>
    sealed class Part
    {
        public readonly List<Shard> Shards = new List<Shard>();
        public readonly KerfSide Side;

        public Part(KerfSide side) => Side = side;

        public float WeightOn(Transform bone) => Shards.Sum(shard => shard.Weights.GetValueOrDefault(bone));
    }

    /// <summary>Sorts shards into parts by the bones that they share, and says who gets each bone.</summary>
    sealed class Parts
    {
        public readonly List<Part> All = new List<Part>();

        /// <summary>The largest go first, so that small shards find parts to join. One on both sides of the cut, or on neither, may join any.</summary>
        public Parts(IEnumerable<Shard> cut)
        {
            foreach (var shard in cut.OrderByDescending(shard => shard.Weights.Values.Sum()))
            {
                var part = HoldersOf(shard.Anchor).FirstOrDefault(holder => shard.Side == KerfSide.Both || holder.Side == shard.Side);
                if (part == null) All.Add(part = new Part(shard.Side));
                part.Shards.Add(shard);
            }
            var held = All.SelectMany(part => part.Shards).SelectMany(shard => shard.Weights.Keys);
            Main = HoldersOf(held.OrderBy(bone => Chain(bone).Count()).FirstOrDefault()).FirstOrDefault() ?? new Part(KerfSide.Both);
        }

        /// <summary>The part that the character itself keeps.</summary>
        public Part Main { get; }

        /// <summary>A transform and its ancestors.</summary>
        public static IEnumerable<Transform> Chain(Transform? from)
        {
            for (; from != null; from = from.parent) yield return from;
        }

        public Part OwnerOf(Transform bone) => HoldersOf(bone).FirstOrDefault() ?? Main;

        public Part OwnerOf(Shard shard) => OwnerAt(shard.Anchor, () => shard.Middle);

        /// <summary>Of the parts that share the bone, the one whose surface is nearest to a point.</summary>
        public Part OwnerAt(Transform bone, Func<Vector3> point)
        {
            var holders = HoldersOf(bone);
            return holders.Length < 2 ? OwnerOf(bone) : holders.OrderBy(part => part.Shards.Min(shard => shard.DistanceTo(point()))).First();
        }

        /// <summary>The parts with weight on the bone, or else on its nearest ancestor that has any; the heaviest first.</summary>
        Part[] HoldersOf(Transform? bone)
        {
            var held = Chain(bone).FirstOrDefault(link => All.Exists(part => part.WeightOn(link) > 0));
            return All.Where(part => held != null && part.WeightOn(held) > 0).OrderByDescending(part => part.WeightOn(held!)).ToArray();
        }
    }
}
