namespace Tactus.Tests;

/// <summary>The library of tests/support/random_game.cpp.</summary>
internal static class Puppet
{
    // Each time is a whole number of ticks.
    private const string Definition = """
        {
          "masks": [{"name": "upper body", "branches": [FIRST_JOINT, "chest"]}],
          "chains": [{"name": "combo", "cues": ["Slash", {"clip": "Guard", "loop": "once"}, "Turn"]}],
          "next": [{"clip": "Blink", "next": "Idle"}],
          "parameters": ["pace", {"name": "strike", "is_trigger": true}],
          "machines": [{
            "name": "legs",
            "states": [
              {"name": "still", "cue": "Idle", "transitions": [
                {"to": "moving", "conditions": [{"parameter": "pace", "test": ">", "value": 1}], "blend": 0.0833333}]},
              {"name": "moving", "cue": "Walk", "transitions": [
                {"to": "still", "conditions": [{"parameter": "pace", "test": "<", "value": 1}],
                 "blend": 0.05, "after": 0.1666667},
                {"to": "off", "blend": 0.0666667, "when_played": true}]},
              {"name": "striking", "cue": "Slash", "transitions": [
                {"to": "still", "blend": 0.0333333, "when_played": true}]},
              {"name": "off", "transitions": [{"to": "still", "blend": 0.1, "after": 0.1166667}]}],
            "from_any_state": [{"to": "striking", "conditions": ["strike"]}]}]
        }
        """;

    /// <summary>The imp is a Bedrock model with the puppet's names.</summary>
    public static Library Load(string model = "puppet")
    {
        using Pack pack = Files.Stored(model);

        // The first joint has a weight of its own, which its children do not inherit.
        string firstJoint = model == "imp"
            ? """{"joint": "hips", "weight": 0.25}, {"joint": "tail", "weight": 0}"""
            : """{"joint": "root", "weight": 0.25}, {"joint": "hips", "weight": 0}""";
        return new Library("puppet", pack, Definition.Replace("FIRST_JOINT", firstJoint, StringComparison.Ordinal));
    }
}
