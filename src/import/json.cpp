#include "import/json.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <nlohmann/json.hpp>

#include "math/text.hpp"
#include "source/refusal.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail {
namespace {

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// Where the string or the comment that begins at `start` has its last letter.
std::size_t end_of_passage(std::string_view text, std::size_t start) {
  using namespace std::string_view_literals;
  if (text.substr(start, 2) == "//") {
    return std::min(text.find_first_of("\r\n\0"sv, start), text.size());
  }
  if (text.substr(start, 2) == "/*") {
    return std::min(text.find("*/", start + 2), text.size()) + 1;
  }
  std::size_t end = start + 1;
  while (end < text.size() && text[end] != '"') {
    end += text[end] == '\\' ? 2U : 1U;
  }
  return end;
}

}  // namespace

void check_json_limits(std::string_view text) {
  std::size_t depth = 0;
  std::size_t values = 0;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char letter = text[index];
    if (letter == '"' || letter == '/') {
      index = end_of_passage(text, index);
    } else if (letter == '[' || letter == '{') {
      ++depth;
      ++values;
    } else if (letter == ']' || letter == '}') {
      depth -= depth > 0 ? 1 : 0;
    } else if (letter == ',') {
      ++values;
    }
    if (depth > limits::json_depth) {
      refuse("its JSON nests more than ", limits::json_depth, " deep");
    }
  }
  if (values > limits::json_values) {
    refuse("its JSON has more than ", limits::json_values, " values");
  }
}

/// Takes the events of nlohmann's parser, whose own ordered objects are quadratic to fill.
class Json::Builder {
 public:
  bool null() { return add(Type::null); }
  bool boolean(bool value) { return add(Type::boolean, value ? 1 : 0, value ? "true" : "false"); }
  bool number_float(double value, const std::string& text) {
    return add(Type::number, value, text);
  }
  bool string(const std::string& text) { return add(Type::string, 0, text); }
  bool start_object(std::size_t /*size*/) { return open(Type::object); }
  bool start_array(std::size_t /*size*/) { return open(Type::array); }
  bool end_object() { return end_array(); }
  static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }

  bool number_integer(std::int64_t value) {
    return number_float(static_cast<double>(value), std::to_string(value));
  }

  bool number_unsigned(std::uint64_t value) {
    return number_float(static_cast<double>(value), std::to_string(value));
  }

  bool key(const std::string& name) {
    key_ = name;
    return true;
  }

  bool end_array() {
    open_.pop_back();
    return true;
  }

  static bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                          const std::exception& error) {
    // The library's own text starts with a tag, and may end with a whole buffer.
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find(' ') + 1);
    refuse("its JSON is not valid: ", printable(cause.substr(0, cause.find("; last read"))));
  }

  Json take() { return std::move(top_.children_.front()); }

 private:
  bool add(Type type, double number = 0, const std::string& text = "") {
    Json& value = open_.back()->children_.emplace_back();
    value.type_ = type;
    value.number_ = number;
    value.key_ = std::exchange(key_, {});
    value.text_ = text;
    return true;
  }

  bool open(Type type) {
    add(type);
    open_.push_back(&open_.back()->children_.back());
    return true;
  }

  Json top_;
  std::vector<Json*> open_{&top_};
  std::string key_;
};

Json Json::parse(std::string_view text) {
  check_json_limits(text);
  Builder builder;
  nlohmann::json::sax_parse(text, &builder, nlohmann::json::input_format_t::json, true, true);
  return builder.take();
}

const Json& Json::operator[](std::string_view name) const {
  static const Json absent;
  const auto found = std::ranges::find(children_.rbegin(), children_.rend(), name, &Json::key_);
  return type_ == Type::object && found != children_.rend() ? *found : absent;
}

std::span<const Json> Json::members() const {
  // Some exporters write an empty object as [].
  if (type_ != Type::null && type_ != Type::object &&
      !(type_ == Type::array && children_.empty())) {
    refuse_as_not("an object");
  }
  return children_;
}

std::span<const Json> Json::items() const {
  return type_ == Type::array || type_ == Type::null ? std::span(children_) : std::span(this, 1);
}

double Json::number(double otherwise) const {
  const std::optional<double> value = type_ == Type::string ? number_in(text_) : number_;
  if (!value || type_ >= Type::array) {
    refuse_as_not("a number");
  }
  return type_ == Type::null ? otherwise : *value;
}

bool Json::flag(bool otherwise) const {
  const std::string word = lower_case(trimmed(text_));
  if (type_ != Type::null && word != "true" && word != "false" && !number_in(word)) {
    refuse_as_not("true or false");
  }
  return type_ == Type::null ? otherwise : word == "true" || number_in(word).value_or(0) != 0;
}

std::vector<double> Json::numbers(std::size_t count) const {
  if (type_ != Type::array || children_.size() < count) {
    refuse_as_not(words("a list of ", count, " numbers"));
  }
  std::vector<double> values;
  for (const Json& item : items().first(count)) {
    values.push_back(within(quote(key_), [&] { return item.number(); }));
  }
  return values;
}

source::Vector Json::vector(const source::Vector& otherwise) const {
  source::Vector value = otherwise;
  if (type_ != Type::null) {
    std::ranges::copy(numbers(value.size()), value.begin());
  }
  return value;
}

std::string Json::text() const {
  if (type_ >= Type::array) {
    refuse_as_not("text");
  }
  return std::string(trimmed(text_));
}

void Json::refuse_as_not(std::string_view wanted) const {
  const std::string found = type_ == Type::array    ? words("a list of ", children_.size())
                            : type_ == Type::object ? "an object"
                            : type_ == Type::null   ? "nothing"
                                                    : quote(text_);
  refuse(key_.empty() ? "a value" : quote(key_), " must be ", wanted, ", not ", found);
}

std::optional<double> number_in(std::string_view text) {
  text = trimmed(text);
  text.remove_prefix(text.starts_with('+') ? 1 : 0);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool is_number = error == std::errc() && end == text.data() + text.size();
  return is_number && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

}  // namespace tactus::detail
