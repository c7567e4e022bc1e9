using System.Collections.Generic;
using UnityEngine;

namespace Kerf.Unity.Samples
{
    [AddComponentMenu("Kerf/Samples/Slicing")]
    public sealed class SlicingSample : Sample
    {
        Vector2 start;

        protected override string Hint => "Drag across the shapes to cut them.";

        public override void Press(Vector2 point) => start = point;

        public override void Release(Vector2 point)
        {
            if ((point - start).magnitude < 10) return;
            Ray first = View.ScreenPointToRay(start), last = View.ScreenPointToRay(point);
            var plane = new Plane(Vector3.Cross(first.direction, last.direction), View.transform.position);
            var under = new List<Pickable>();
            Picker.Select(View, start, point, under);
            foreach (var target in under) Slicer.SliceAsync(target.gameObject, plane);
        }

        void Start()
        {
            Look(new Vector3(0, 2, -5), Vector3.up);
            Floor();
            var inside = Paint(Color.red);
            var types = new[] { PrimitiveType.Sphere, PrimitiveType.Cube, PrimitiveType.Capsule };
            for (int i = 0; i < types.Length; i++)
            {
                var shape = Shape(types[i], new Vector3(1.5f * (i - 1), 1, 0), Vector3.one, Color.green);
                shape.AddComponent<Rigidbody>().mass = 20;
                shape.AddComponent<Pickable>();
                var settings = shape.AddComponent<Sliceable>().settings;
                settings.capMaterial = inside;
                settings.separationSpeed = 0.5f;
            }
        }
    }
}
