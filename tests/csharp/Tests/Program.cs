using System;
using System.IO;
using System.Linq;
using System.Reflection;
using NUnit.Framework;
using StandIns;

namespace Kerf.Tests
{
    /// <summary>Runs the tests whose full names hold the argument. Those in `Kerf.Alone` need a process of their own, and run only when named.</summary>
    static class Program
    {
        static int Main(string[] arguments)
        {
            string filter = arguments.FirstOrDefault() ?? "";
            Engine.Launch(typeof(Kerf.Unity.KerfRuntime).Assembly, Assembly.Load("Kerf.Unity.Editor"));
            if (filter == Alone.Reloads.SessionFlag) return Alone.Reloads.RunSession(int.Parse(arguments[1]));

            var types = new[] { typeof(Program), typeof(Kerf.Unity.Tests.PackageTests) }.SelectMany(type => type.Assembly.GetTypes());
            var tests = types.Where(type => type.Namespace != "Kerf.Alone" || filter.StartsWith("Kerf.Alone"))
                .SelectMany(Marked<TestAttribute>).Where(test => Name(test).Contains(filter)).ToArray();
            int failed = tests.Count(test => !Passes(test));
            Console.WriteLine($"{tests.Length - failed} passed, {failed} failed");
            return failed > 0 || tests.Length == 0 ? 1 : 0;
        }

        static string Name(MethodInfo test) => $"{test.ReflectedType.FullName}.{test.Name}";

        static MethodInfo[] Marked<T>(Type type) where T : Attribute => Array.FindAll(type.GetMethods(), method => method.IsDefined(typeof(T)));

        static bool Passes(MethodInfo test)
        {
            object fixture = Activator.CreateInstance(test.ReflectedType);
            bool passes = Try(test, fixture, Marked<SetUpAttribute>(test.ReflectedType).Append(test).ToArray());
            passes &= Try(test, fixture, Marked<TearDownAttribute>(test.ReflectedType));
            Engine.ResetAssets();
            return passes;
        }

        static bool Try(MethodInfo test, object fixture, MethodInfo[] steps)
        {
            try
            {
                foreach (var step in steps) step.Invoke(fixture, null);
                return true;
            }
            catch (TargetInvocationException thrown) when (thrown.InnerException is IgnoreException skip)
            {
                if (Environment.GetEnvironmentVariable("KERF_SKIP_LOG") is string log) File.AppendAllText(log, $"{Name(test)}: {skip.Message}\n");
                return true;
            }
            catch (TargetInvocationException thrown)
            {
                Console.WriteLine($"{Name(test)} FAILED: {thrown.InnerException}");
                return false;
            }
        }
    }
}
