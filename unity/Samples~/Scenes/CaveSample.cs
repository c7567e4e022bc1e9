using UnityEngine;

namespace Kerf.Unity.Samples
{
    [AddComponentMenu("Kerf/Samples/Cave")]
    public sealed class CaveSample : Sample
    {
        public Cave Cave { get; private set; }

        protected override string Hint => "Click or drag to dig.";

        public override void Press(Vector2 point)
        {
            if (Picker.Pick(View, point, out var hit)) Cave.Dig(hit.Point, 2);
        }

        public override void DragTo(Vector2 point) => Press(point);

        void Start()
        {
            Look(new Vector3(40, 45, 0), new Vector3(40, 0, 22));
            Cave = new GameObject("Cave").AddComponent<Cave>();
            Cave.topMaterial = Paint(Color.gray);
            Cave.wallMaterial = Paint(Color.white);
            Cave.floorMaterial = Paint(Color.yellow);
            Cave.pickable = true;
            Cave.Generate();
        }
    }
}
