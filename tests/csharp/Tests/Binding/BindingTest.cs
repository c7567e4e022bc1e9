using NUnit.Framework;

namespace Kerf.Tests
{
    abstract class BindingTest
    {
        protected readonly KerfContext Context = KerfContext.Create(KerfSchedulers.ThreadPool);

        [TearDown]
        public void Close() => Context.Dispose();
    }
}
