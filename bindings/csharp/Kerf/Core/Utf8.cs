using System.Text;

namespace Kerf
{
    static class Utf8
    {
        /// <summary>With the zero that ends it; null for null.</summary>
        public static byte[]? From(string? text, string name)
        {
            if (text == null) return null;
            if (text.IndexOf('\0') >= 0) throw KerfException.Invalid($"{name} holds a zero character");
            return Encoding.UTF8.GetBytes(text + '\0');
        }
    }
}
