using System;
using System.IO;
using NUnit.Framework;
using UnityEngine;

namespace Kerf.Tests
{
    static class Check
    {
        public static void Near(Double3 expected, Double3 actual, double tolerance = 1e-5) =>
            Assert.IsTrue((expected - actual).Length <= tolerance, $"expected {expected} within {tolerance}, but got {actual}");

        public static void Near(Vector3 expected, Vector3 actual, double tolerance = 1e-4) =>
            Assert.IsTrue((expected - actual).magnitude <= tolerance, $"expected {expected} within {tolerance}, but got {actual}");

        public static void Between(double low, double high, double actual) => Assert.AreEqual((low + high) / 2, actual, (high - low) / 2);

        public static KerfException Refused(string words, TestDelegate code)
        {
            var failure = Assert.Throws<KerfException>(code);
            StringAssert.Contains(words, failure.Message);
            return failure;
        }

        public static string Asset(string name)
        {
            string folder = Environment.GetEnvironmentVariable("KERF_ASSETS");
            if (!Directory.Exists(folder)) Assert.Ignore("KERF_ASSETS names no folder");
            return Path.Combine(folder, name);
        }
    }
}
