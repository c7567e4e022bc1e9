using System;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace Kerf.Serialised
{
    /// <summary>Prints each field of the package that Unity saves, and the numbers of the enums among them.</summary>
    static class Program
    {
        const BindingFlags Own = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.DeclaredOnly;

        static void Main()
        {
            foreach (var field in Assembly.Load("Kerf.Unity").GetTypes().Where(IsSaved).SelectMany(type => type.GetFields(Own)).Where(IsSaved))
            {
                var type = field.FieldType;
                Console.WriteLine($"{field.DeclaringType.FullName}.{field.Name}: {Name(type)}");
                foreach (var part in type.GetGenericArguments().Append(type.GetElementType() ?? type).Where(part => part.IsEnum))
                    foreach (var value in part.GetFields(BindingFlags.Public | BindingFlags.Static))
                        Console.WriteLine($"{part.FullName}.{value.Name} = {value.GetRawConstantValue()}");
            }
        }

        /// <summary>The compiler marks its own closures as serialisable, and starts their names with a bracket.</summary>
        static bool IsSaved(Type type) =>
            typeof(UnityEngine.Object).IsAssignableFrom(type) || (type.IsDefined(typeof(SerializableAttribute), false) && !type.IsEnum && !type.Name.StartsWith("<"));

        static bool IsSaved(FieldInfo field) => (field.IsPublic || field.IsDefined(typeof(SerializeField))) && !field.IsInitOnly && !field.IsNotSerialized;

        static string Name(Type type) => type.IsGenericType ? $"{type.Name.Split('`')[0]}<{string.Join(", ", type.GetGenericArguments().Select(Name))}>" : type.Name;
    }
}
