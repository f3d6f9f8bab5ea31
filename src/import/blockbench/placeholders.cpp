#include <algorithm>
#include <map>
#include <sstream>

#include "import/blockbench/format.hpp"
#include "import/blockbench/steps.hpp"
#include "math/text.hpp"
#include "molang/default_table.hpp"
#include "molang/parser.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail::bedrock {
namespace {

constexpr std::string_view editor_clock = "time";

/// Whether it has the bare word. Parsing would not tell that from `variable.time`.
bool reads_editor_clock(std::string_view expression) {
  constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyz0123456789_.";
  const std::string text = lower_case(expression);
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_not_of(name_letters, start), text.size());
    if (std::string_view(text).substr(start, end - start) == editor_clock) {
      return true;
    }
    start = end + 1;
  }
  return false;
}

bool clip_reads_editor_clock(const LooseClip& loose) {
  const source::BedrockClip& clip = loose.clip.bedrock;
  const auto bone_reads_it = [](const source::Bone& bone) {
    return std::ranges::any_of(expressions_of(bone), reads_editor_clock);
  };
  return reads_editor_clock(clip.blend_weight) || reads_editor_clock(clip.time_update) ||
         std::ranges::any_of(clip.timeline, reads_editor_clock) ||
         std::ranges::any_of(clip.bones, bone_reads_it);
}

std::string without_ends(const std::string& text, const char* unwanted) {
  const std::size_t start = std::min(text.find_first_not_of(unwanted), text.size());
  return text.substr(start, text.find_last_not_of(unwanted) + 1 - start);
}

/// In full. Empty if it is not a name that could be read, as in a comment.
std::string name_spelled(const std::string& text) {
  const Result<molang::Tree> tree = molang::parse(text);
  const bool is_name = tree && (*tree)[tree->root].kind == molang::Node::Kind::name;
  return is_name && !(*tree)[tree->root].text.starts_with("temp.") ? (*tree)[tree->root].text : "";
}

class PlaceholderReader {
 public:
  PlaceholderReader(const Json& file, Warnings& warnings) : warnings_(warnings) {
    for (const Json& button : file["variable_placeholder_buttons"].items()) {
      buttons_[id_of(button["id"])] = number_in(id_of(button["value"])).value_or(0);
    }
  }

  /// Of two lines for one name, the last counts.
  void add_line(const std::string& line) {
    const std::size_t sign = line.find('=');
    if (sign == std::string::npos) {
      return;
    }
    const std::string key = lower_case(without_ends(line.substr(0, sign), " \t;"));
    const std::string value = without_ends(line.substr(sign + 1), " \t\r;");
    const std::string name = name_spelled(line.substr(0, sign));
    if (key.starts_with("preview.")) {
      warnings_.add("placeholder ", quote(key), " changes only the editor's view, and is left out");
    } else if (!name.empty() && !value.empty() && key != editor_clock) {
      values_[name] =
          warnings_.within("placeholder " + quote(key), [&] { return read_value(value); });
    }
  }

  std::vector<molang::Default> finish(bool needs_clock) && {
    for (const auto& [name, value] : values_) {
      needs_clock |= reads_editor_clock(value);
    }
    if (needs_clock) {
      values_[name_spelled(std::string(editor_clock))] = "query.anim_time";
    }
    std::vector<molang::Default> all;
    all.reserve(values_.size());
    for (const auto& [name, value] : values_) {
      all.push_back({name, value});
    }
    const molang::DefaultTable table(all);
    for (const auto& [index, cause] : table.faults()) {
      warnings_.add("placeholder ", quote(all[index].name), ": ", cause, "; it is left out");
      values_.erase(all[index].name);
    }
    std::erase_if(all, [&](const molang::Default& one) { return !values_.contains(one.name); });
    return all;
  }

 private:
  /// A slider or a button stands where it was left.
  std::string read_value(const std::string& value) {
    const std::size_t open = value.find('(');
    const std::string function = value.substr(0, open);
    if (open == std::string::npos ||
        (function != "slider" && function != "toggle" && function != "impulse")) {
      return read_script({&value, 1}, warnings_);
    }
    const std::string arguments = value.substr(open + 1);
    const std::string id = without_ends(arguments.substr(0, arguments.find_first_of(",)")), " '\"");
    return words(function == "impulse" ? 0 : buttons_[id]);
  }

  Warnings& warnings_;
  std::map<std::string, double> buttons_;
  std::map<std::string, std::string> values_;
};

}  // namespace

std::vector<molang::Default> read_placeholders(const Json& file, std::span<const LooseClip> clips,
                                               Warnings& warnings) {
  PlaceholderReader reader(file, warnings);
  warnings.attempt("its placeholders", [&] {
    const std::string text = file["animation_variable_placeholders"].text();
    std::istringstream lines(text.empty() ? file["variable_placeholders"].text() : text);
    for (std::string line; std::getline(lines, line);) {
      reader.add_line(line);
    }
  });
  return std::move(reader).finish(std::ranges::any_of(clips, clip_reads_editor_clock));
}

std::vector<std::string_view> expressions_of(const source::Bone& bone) {
  std::vector<std::string_view> expressions;
  for (const auto* keys : {&bone.rotation, &bone.position, &bone.scale}) {
    for (const source::EulerKey& key : *keys) {
      for (std::size_t axis = 0; axis < key.pre.size(); ++axis) {
        expressions.insert(expressions.end(),
                           {key.pre[axis].expression, key.post[axis].expression});
      }
      expressions.emplace_back(key.strength.expression);
    }
  }
  std::erase(expressions, "");
  return expressions;
}

}  // namespace tactus::detail::bedrock
