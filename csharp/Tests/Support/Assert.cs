namespace Tactus.Tests;

internal static class Assert
{
    public static void True(bool condition, string problem = "The condition is false.")
    {
        if (!condition)
        {
            throw new FailedException(problem);
        }
    }

    public static void Equal<T>(T expected, T found) =>
        True(EqualityComparer<T>.Default.Equals(expected, found), $"Expected {expected}, but found {found}.");

    public static void SameItems<T>(IEnumerable<T> expected, IEnumerable<T> found) =>
        True(
            expected.SequenceEqual(found),
            $"Expected [{string.Join(", ", expected)}], but found [{string.Join(", ", found)}].");

    public static void Mentions(string text, string? found) =>
        True(found != null && found.Contains(text, StringComparison.Ordinal), $"\"{text}\" is not in \"{found}\".");

    public static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception)
        {
            return exception;
        }
        throw new FailedException($"There was no {typeof(T).Name}.");
    }

    public static void Fails(Status status, string text, Action action)
    {
        var failure = Throws<TactusException>(action);
        Equal(status, failure.Status);
        Mentions(text, failure.Message);
    }

    private sealed class FailedException(string message) : Exception(message);
}
