#include "cli/play/script_words.hpp"

#include "tactus/io/file.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/text.hpp"

namespace tactus::apps {
namespace {

/// The bytes of the blank at an index, if any. Text copied from a web page has no-break spaces.
std::size_t blank_at(std::string_view line, std::size_t index) {
  if (line.substr(index).starts_with("\xC2\xA0")) {
    return 2;
  }
  return index < line.size() && (line[index] == ' ' || line[index] == '\t') ? 1 : 0;
}

std::size_t after_blanks(std::string_view line, std::size_t index) {
  while (const std::size_t blank = blank_at(line, index)) {
    index += blank;
  }
  return index;
}

/// Reads from after an opening quote through the closing one.
std::string read_quoted(std::string_view line, std::size_t& index) {
  std::string text;
  while (index < line.size() && line[index] != '"') {
    const bool is_escaped = line[index] == '\\' && index + 1 < line.size();
    index += is_escaped ? 1 : 0;
    text += is_escaped && line[index] == 'n' ? '\n' : line[index];
    ++index;
  }
  if (index++ == line.size()) {
    refuse("a double quote is not closed");
  }
  return text;
}

}  // namespace

std::vector<std::string> split_lines(std::span<const std::byte> file) {
  const std::string text = or_refuse(decode_text(file));
  std::vector<std::string> lines;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
    lines.push_back(text.substr(start, end - start));
    start = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
  }
  return lines;
}

Words::Words(std::string_view line) {
  std::size_t index = after_blanks(line, 0);
  while (index < line.size() && line[index] != '#') {
    const std::size_t first = index;
    std::string word;
    std::size_t equals_sign = std::string::npos;
    while (index < line.size() && blank_at(line, index) == 0) {
      const char letter = line[index++];
      equals_sign = letter == '=' ? std::min(equals_sign, word.size()) : equals_sign;
      word += letter == '"' ? read_quoted(line, index) : std::string(1, letter);
    }
    add(std::move(word), equals_sign);
    text_ += (text_.empty() ? "" : " ") + std::string(line.substr(first, index - first));
    index = after_blanks(line, index);
  }
  if (!is_utf8(text_)) {
    refuse("it is not UTF-8");
  }
}

std::string Words::take(std::string_view what) {
  if (!has_more()) {
    refuse(what, " is missing");
  }
  return plain_[taken_++];
}

std::string Words::take_rest(std::string_view what) {
  std::string joined = take(what);
  while (has_more()) {
    joined += ' ' + take(what);
  }
  return joined;
}

std::optional<std::string> Words::take_option(const std::string& key) {
  known_options_ += (known_options_.empty() ? "" : ", ") + key;
  auto entry = options_.extract(key);
  return entry ? std::optional(std::move(entry.mapped())) : std::nullopt;
}

void Words::finish() const {
  if (has_more()) {
    refuse("the word ", quote(plain_[taken_]), " is left over");
  }
  if (!options_.empty()) {
    refuse("there is no option ", quote(options_.begin()->first), "; this command takes ",
           known_options_.empty() ? "none" : known_options_);
  }
}

void Words::add(std::string word, std::size_t equals_sign) {
  if (equals_sign == std::string::npos) {
    plain_.push_back(std::move(word));
    return;
  }
  const std::string key = lower_case(word.substr(0, equals_sign));
  if (!options_.emplace(key, word.substr(equals_sign + 1)).second) {
    refuse("the option ", quote(key), " is given twice");
  }
}

}  // namespace tactus::apps
