using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Kerf.Native;
using NUnit.Framework;

namespace Kerf.Tests
{
    /// <summary>Holds the declarations to the header. The working folder is the project's root.</summary>
    sealed class Declarations
    {
        const BindingFlags All = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

        static readonly Type[] types = typeof(KerfNative).Assembly.GetTypes();
        static readonly MethodInfo[] exports = typeof(KerfNative).GetMethods(All);
        static readonly string header = Regex.Replace(File.ReadAllText("include/kerf.h"), "//.*", "");

        static string[] InHeader(string pattern) => Regex.Matches(header, pattern).Select(match => match.Groups[1].Value).ToArray();

        [Test]
        public void EveryExportIsDeclared() => Assert.AreEqual(new string[0], InHeader(@"\b(kerf_\w+)\(").Except(exports.Select(export => export.Name)));

        [Test]
        public void EveryExportHasASafeWrapper()
        {
            const byte call = 0x28, loadFunction = 0x06;
            var used = new HashSet<int>();
            foreach (var code in types.SelectMany(type => type.GetMembers(All)).OfType<MethodBase>().Select(method => method.GetMethodBody()?.GetILAsByteArray()))
            {
                for (int i = 0; i + 4 < code?.Length; i++)
                {
                    if (code[i] == call || (code[i] == loadFunction && i > 0 && code[i - 1] == 0xFE)) used.Add(BitConverter.ToInt32(code, i + 1));
                }
            }
            var unwrapped = exports.Where(export => !used.Contains(export.MetadataToken)).Select(export => export.Name).ToArray();
            Assert.IsTrue(unwrapped.Length == 0, $"nothing in bindings/csharp/Kerf calls {string.Join(", ", unwrapped)}");
        }

        [Test]
        public void RawCallsAreBlittableAndFitForBurst()
        {
            static bool IsScalar(Type type) => type.IsPointer || (type.IsPrimitive && type != typeof(bool) && type != typeof(char));
            static bool IsBlittable(Type type) => IsScalar(type) || (type.IsValueType && !type.IsPrimitive && type.GetFields(All).All(field => IsBlittable(field.FieldType)));
            foreach (var export in exports.Where(export => export.Name is not (nameof(KerfNative.kerf_allocator_set) or nameof(KerfNative.kerf_profiler_set))))
            {
                foreach (var type in export.GetParameters().Select(parameter => parameter.ParameterType).Append(export.ReturnType))
                    Assert.IsTrue(IsScalar(type) || type.GetFields(All).Single().FieldType == typeof(ulong), $"{export.Name} passes a {type}");
            }
            foreach (var type in types.Where(type => type.Name.StartsWith("Raw"))) Assert.IsTrue(IsBlittable(type), $"{type} is not blittable");
        }

        [Test]
        public void TheCCompilerAgreesOnEverySizeAndOffset()
        {
            var lines = new List<string> { "#include <kerf.h>" };
            Type[] holdObjects = { typeof(KerfLevelNode), typeof(KerfPart), typeof(KerfPartCollider) };
            foreach (string name in InHeader(@"typedef struct (\w+) \{"))
            {
                var raw = types.Single(type => type.Name == "Raw" + name.Substring(4));
                foreach (var type in types.Where(type => type == raw || (type.Name == name && type.IsValueType && !type.IsByRefLike && !holdObjects.Contains(type))))
                {
                    lines.Add($"_Static_assert(sizeof({name}) == {Marshal.SizeOf(type)}, \"{type}\");");
                    foreach (var field in type.GetFields(All).Where(field => !field.IsStatic))
                    {
                        string member = Regex.Replace(field.Name, "(?<=.)[A-Z]", "_$0").ToLowerInvariant();
                        lines.Add($"_Static_assert(offsetof({name}, {member}) == {Marshal.OffsetOf(type, field.Name)}, \"{type}\");");
                    }
                }
            }
            Assert.IsTrue(lines.Count > 500);
            string compiler = Environment.GetEnvironmentVariable("CC") ?? "cc";
            using var process = Process.Start(new ProcessStartInfo(compiler, "-std=c11 -fsyntax-only -Iinclude -x c -") { RedirectStandardInput = true, UseShellExecute = false });
            process.StandardInput.Write(string.Join("\n", lines));
            process.StandardInput.Close();
            process.WaitForExit();
            Assert.AreEqual(0, process.ExitCode);
        }

        [Test]
        public void EveryCallbackIsStaticAndMarkedForIl2Cpp()
        {
            var hooks = types.SelectMany(type => type.GetFields(All)).Where(field => field.IsStatic && field.FieldType.IsDefined(typeof(UnmanagedFunctionPointerAttribute)));
            var targets = hooks.Select(hook => ((Delegate)hook.GetValue(null)).Method).ToArray();
            Assert.IsTrue(targets.Length >= 2);
            foreach (var target in targets)
                Assert.IsTrue(target.IsStatic && target.CustomAttributes.Any(mark => mark.AttributeType.Name == "MonoPInvokeCallbackAttribute"), target.Name);
        }

        [Test]
        public void TheAssemblyAndTheLibraryCanShareAFolderOnWindows() => Assert.IsFalse(typeof(KerfNative).Assembly.GetName().Name.ToLowerInvariant() == "kerf");

        [Test]
        public void TheBindingNeedsNoEngine() =>
            Assert.AreEqual(new[] { "netstandard" }, typeof(KerfNative).Assembly.GetReferencedAssemblies().Select(reference => reference.Name));
    }
}
