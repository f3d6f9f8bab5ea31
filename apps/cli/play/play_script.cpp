#include "cli/play/play_script.hpp"

#include <algorithm>

#include "cli/clip_names.hpp"
#include "cli/play/script_words.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/text.hpp"
#include "tactus/playback/character.hpp"

namespace tactus::apps {
namespace {

template <typename Choice>
using Choices = std::initializer_list<std::pair<std::string_view, Choice>>;

template <typename Choice>
Choice choose(const std::string& word, std::string_view what, Choices<Choice> choices) {
  std::string offered;
  for (const auto& [name, choice] : choices) {
    if (name == lower_case(word)) {
      return choice;
    }
    offered += (offered.empty() ? "" : ", ") + std::string(name);
  }
  refuse(quote(word), " is not ", what, "; try ", offered);
}

LoopMode to_loop_mode(const std::string& word) {
  return choose<LoopMode>(word, "a loop mode",
                          {{"once", LoopMode::once},
                           {"hold", LoopMode::hold},
                           {"loop", LoopMode::loop},
                           {"pingpong", LoopMode::pingpong}});
}

Fixed to_number(const std::string& word, const std::string& what) {
  return or_refuse(what, Fixed::parse(word));
}

std::int64_t to_whole(const std::string& word, const std::string& what, std::int64_t least) {
  constexpr std::int64_t most = std::numeric_limits<std::int32_t>::max();
  const Fixed number = to_number(word, what);
  if (number != floor(number) || number < least || number > most) {
    refuse(what, " must be a whole number from ", least, " to ", most, ", and not ", quote(word));
  }
  return floor(number);
}

class LineParser {
 public:
  LineParser(Words& words, const Pack& pack, const CharacterDefinition& character, Script& script)
      : words_(words), pack_(pack), character_(character), script_(script) {}

  void parse(ScriptLine& line) {
    using Parse = Command (LineParser::*)();
    line.tick = to_whole(words_.take("a tick"), "the tick", 0);
    const std::string verb = words_.take("a command");
    const auto parse_command = choose<Parse>(verb, "a command",
                                             {{"play", &LineParser::play},
                                              {"queue", &LineParser::queue},
                                              {"next", &LineParser::next},
                                              {"rate", &LineParser::with_number<SetRate>},
                                              {"speed", &LineParser::with_number<SetSpeed>},
                                              {"weight", &LineParser::with_number<SetWeight>},
                                              {"seek", &LineParser::seek},
                                              {"loop", &LineParser::loop},
                                              {"pause", &LineParser::alone<Pause>},
                                              {"resume", &LineParser::alone<Resume>},
                                              {"clear", &LineParser::alone<ClearQueue>},
                                              {"stop", &LineParser::stop},
                                              {"configure", &LineParser::configure},
                                              {"machine", &LineParser::machine},
                                              {"set", nullptr},
                                              {"request", nullptr}});
    if (lower_case(verb) == "request") {
      line.parameter = words_.take("a node of a graph");
      line.choice = words_.take_rest("what to request");
    } else if (parse_command == nullptr) {
      set(line);
    } else {
      line.controller = words_.take("a controller");
      line.command = (this->*parse_command)();
    }
    words_.finish();
  }

 private:
  static constexpr std::int64_t least_whole = std::numeric_limits<std::int32_t>::min();

  std::string_view keep(const std::string& name) { return *script_.names.insert(name).first; }

  std::string_view clip_named(const std::string& name) {
    if (pack_.find_clip(name) == nullptr &&
        std::ranges::count(character_.graphs, name, &Graph::name) == 0) {
      refuse(no_such_clip(pack_, name));
    }
    return keep(name);
  }

  std::optional<Fixed> number_option(const std::string& key) {
    const std::optional<std::string> word = words_.take_option(key);
    return word ? std::optional(to_number(*word, key)) : std::nullopt;
  }

  bool flag_option(const std::string& key) {
    return choose<bool>(words_.take_option(key).value_or("false"), "a value for " + key,
                        {{"true", true}, {"false", false}, {"1", true}, {"0", false}});
  }

  Cue cue() {
    Cue cue{clip_named(words_.take_rest("a clip"))};
    if (const std::optional<std::string> mode = words_.take_option("loop")) {
      cue.loop = to_loop_mode(*mode);
    }
    cue.rate = number_option("rate").value_or(1);
    cue.offset = number_option("offset");
    cue.begin = number_option("begin").value_or(0);
    cue.end = number_option("end");
    cue.blend = number_option("blend");
    cue.fade_in = number_option("fade_in").value_or(0);
    cue.fade_out = number_option("fade_out");
    return cue;
  }

  Command play() {
    Play play{.cue = cue(), .freeze_outgoing = flag_option("freeze")};
    if (const std::optional<std::string> start = words_.take_option("start")) {
      play.start = to_whole(*start, "start", least_whole);
    }
    return play;
  }

  Command next() {
    SetNext command{clip_named(words_.take("a clip"))};
    if (words_.has_more()) {
      command.next = cue();
    }
    return command;
  }

  Command configure() {
    Configure settings;
    settings.order = static_cast<std::int32_t>(
        to_whole(words_.take_option("order").value_or("0"), "order", least_whole));
    settings.weight = number_option("weight").value_or(1);
    if (const std::optional<std::string> joint = words_.take_option("mask")) {
      settings.mask = mask_under(*joint);
    }
    if (const std::optional<std::string> mixing = words_.take_option("mixing")) {
      settings.mixing = choose<Mixing>(
          *mixing, "a way of mixing",
          {{"replace", Mixing::replace}, {"add", Mixing::add}, {"add_motion", Mixing::add_motion}});
    }
    settings.transition = number_option("transition").value_or(0);
    settings.bone_reset = number_option("bone_reset");
    settings.blend_out = number_option("blend_out").value_or(0);
    return settings;
  }

  Command machine() {
    RunMachine command{keep(words_.take("a state machine"))};
    if (words_.has_more()) {
      command.state = keep(words_.take_rest("a state"));
    }
    return command;
  }

  void set(ScriptLine& line) {
    const std::string name = words_.take("a parameter, a query or a variable");
    const auto is_named = [&](const Parameter& parameter) {
      return name.starts_with(parameter.name);
    };
    const auto is_its_input = [&](const Modifier& modifier) {
      return name.starts_with(modifier.name + '.');
    };
    const bool is_of_graph =
        !character_.graphs.empty() &&
        (pack_.molang() == nullptr || std::ranges::any_of(character_.parameters, is_named));
    if (!is_of_graph && std::ranges::none_of(character_.modifiers, is_its_input)) {
      line.assignments = parse_assignment(name, words_.take_rest("its value"));
      check_assignment(pack_.molang(), line.assignments.front());
      return;
    }
    line.parameter = name;
    do {
      line.numbers.push_back(number("its value"));
    } while (words_.has_more() && line.numbers.size() < 4);
  }

  std::string_view mask_under(const std::string& name) {
    if (std::ranges::count(character_.masks, name, &CharacterDefinition::Mask::name) != 0) {
      return keep(name);
    }
    const std::optional<std::size_t> joint = pack_.rig().find_joint(name);
    if (!joint) {
      refuse("there is no joint named ", quote(name));
    }
    std::vector<LibraryDefinition::Mask>& masks = script_.library.masks;
    if (std::ranges::count(masks, name, &LibraryDefinition::Mask::name) == 0) {
      masks.push_back({name, JointMask(pack_.rig())});
      masks.back().joints.set_branch(*joint, 1);
    }
    return keep(name);
  }

  Fixed number(const std::string& what) { return to_number(words_.take(what), what); }

  Command queue() { return Queue{cue()}; }
  Command seek() { return Seek{number("the position"), flag_option("events")}; }
  Command loop() { return SetLoop{to_loop_mode(words_.take("a loop mode"))}; }
  Command stop() { return Stop{number_option("blend"), flag_option("reset")}; }

  template <typename Kind>
  Command with_number() {
    return Kind{number("its number")};
  }

  template <typename Kind>
  Command alone() {
    return Kind();
  }

  Words& words_;
  const Pack& pack_;
  const CharacterDefinition& character_;
  Script& script_;
};

}  // namespace

Result<Script> parse_script(std::span<const std::byte> file, const Pack& pack) {
  return catch_input_error([&] {
    Script script{.library = {.packs = {{pack}}}};
    const CharacterDefinition character = or_refuse(character_of(pack));
    std::size_t number = 0;
    for (const std::string& text : split_lines(file)) {
      within("line " + std::to_string(++number), [&] {
        if (Words words(text); !words.is_blank()) {
          script.lines.push_back({number, words.text()});
          LineParser(words, pack, character, script).parse(script.lines.back());
        }
      });
    }
    std::ranges::stable_sort(script.lines, {}, &ScriptLine::tick);
    return script;
  });
}

}  // namespace tactus::apps
