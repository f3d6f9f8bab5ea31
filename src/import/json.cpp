#include "import/json.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <locale>
#include <sstream>

#include <nlohmann/json.hpp>

#include "math/text.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail {
namespace {

/// How the library's objects hold their members: in order, which matters to frames and states. Its
/// own ordered map searches as it fills, and so takes quadratic time.
template <typename Key, typename Value, typename... Unused>
struct MemberList : std::vector<std::pair<Key, Value>> {
  using std::vector<std::pair<Key, Value>>::vector;
  using key_type = Key;
  using mapped_type = Value;
  using key_compare = std::less<>;

  Value& operator[](const Key& key) { return this->emplace_back(key, Value()).second; }
};

using Tree = nlohmann::basic_json<MemberList>;

const Tree& tree(const std::shared_ptr<const void>& value) {
  return *static_cast<const Tree*>(value.get());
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

/// Refuses text that is too deep or too large to parse, before that takes any memory.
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

}  // namespace

Json Json::parse(std::string_view text) {
  check_json_limits(text);
  Json root;
  try {
    root.value_ = std::make_shared<Tree>(Tree::parse(text, nullptr, true, true));
  } catch (const Tree::exception& error) {
    // The library's own text starts with a tag, and may end with a whole buffer.
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find(' ') + 1);
    refuse("its JSON is not valid: ", printable(cause.substr(0, cause.find("; last read"))));
  }
  return root;
}

Json Json::child(const void* value, const std::string* key) const {
  Json view;
  view.value_ = {value_, value};
  view.key_ = key;
  return view;
}

Json::Type Json::type() const {
  using Kind = nlohmann::json::value_t;
  switch (value_ ? tree(value_).type() : Kind::null) {
    case Kind::null:
      return Type::null;
    case Kind::boolean:
      return Type::boolean;
    case Kind::string:
      return Type::string;
    case Kind::array:
      return Type::array;
    case Kind::object:
      return Type::object;
    default:
      return Type::number;
  }
}

const std::string& Json::key() const {
  static const std::string no_key;
  return key_ != nullptr ? *key_ : no_key;
}

Json Json::operator[](std::string_view name) const {
  if (type() != Type::object) {
    return {};
  }
  const auto& members = tree(value_).get_ref<const Tree::object_t&>();
  const auto found = std::find_if(members.rbegin(), members.rend(),
                                  [&](const auto& member) { return member.first == name; });
  return found != members.rend() ? child(&found->second, &found->first) : Json();
}

std::vector<Json> Json::members() const {
  // Some exporters write an empty object as [].
  if (type() == Type::null || (type() == Type::array && tree(value_).empty())) {
    return {};
  }
  if (type() != Type::object) {
    refuse_as_not("an object");
  }
  std::vector<Json> views;
  views.reserve(tree(value_).size());
  for (const auto& [key, value] : tree(value_).get_ref<const Tree::object_t&>()) {
    views.push_back(child(&value, &key));
  }
  return views;
}

std::vector<Json> Json::items() const {
  if (type() != Type::array) {
    return *this ? std::vector{*this} : std::vector<Json>();
  }
  std::vector<Json> views;
  views.reserve(tree(value_).size());
  for (const Tree& value : tree(value_)) {
    views.push_back(child(&value));
  }
  return views;
}

std::size_t Json::size() const {
  return type() >= Type::array ? tree(value_).size() : 0;
}

Json Json::item(std::size_t index) const {
  return type() == Type::array && index < size() ? child(&tree(value_)[index]) : Json();
}

std::string_view Json::verbatim() const {
  if (type() != Type::string) {
    return {};
  }
  return tree(value_).get_ref<const std::string&>();
}

double Json::number(double otherwise) const {
  switch (type()) {
    case Type::null:
      return otherwise;
    case Type::boolean:
      return tree(value_).get<bool>() ? 1 : 0;
    case Type::number:
      return tree(value_).get<double>();
    case Type::string:
      if (const std::optional<double> spelled = number_in(text())) {
        return *spelled;
      }
      [[fallthrough]];
    default:
      refuse_as_not("a number");
  }
}

bool Json::flag(bool otherwise) const {
  if (type() == Type::null) {
    return otherwise;
  }
  const std::string word = type() < Type::array ? lower_case(text()) : "";
  if (word != "true" && word != "false" && !number_in(word)) {
    refuse_as_not("true or false");
  }
  return word == "true" || number_in(word).value_or(0) != 0;
}

std::vector<double> Json::numbers(std::size_t count) const {
  if (type() != Type::array || tree(value_).size() < count) {
    refuse_as_not(words("a list of ", count, " numbers"));
  }
  std::vector<double> values(count);
  for (std::size_t index = 0; index < count; ++index) {
    // A bad item is named as its list is.
    values[index] = child(&tree(value_)[index], key_).number();
  }
  return values;
}

source::Vector Json::vector(const source::Vector& otherwise) const {
  source::Vector value = otherwise;
  if (*this) {
    std::ranges::copy(numbers(value.size()), value.begin());
  }
  return value;
}

std::string Json::text() const {
  if (type() >= Type::array) {
    refuse_as_not("text");
  }
  if (type() == Type::string) {
    return std::string(trimmed(tree(value_).get_ref<const std::string&>()));
  }
  return *this ? tree(value_).dump() : "";
}

void Json::refuse_as_not(std::string_view wanted) const {
  std::string found = "nothing";
  if (type() == Type::array) {
    found = words("a list of ", tree(value_).size());
  } else if (type() == Type::object) {
    found = "an object";
  } else if (*this) {
    found = quote(text());
  }
  refuse(key().empty() ? "a value" : quote(key()), " must be ", wanted, ", not ", found);
}

std::optional<double> number_in(std::string_view text) {
  text = trimmed(text);
  text.remove_prefix(text.starts_with('+') ? 1 : 0);
  double value = 0;
#ifdef __cpp_lib_to_chars
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool is_number = error == std::errc() && end == text.data() + text.size();
#else
  // Apple's library reads only integers that way. A stream would also take hexadecimal.
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  const bool is_decimal =
      !text.starts_with('+') && text.find_first_not_of("0123456789.eE+-") == std::string_view::npos;
  const bool is_number = is_decimal && !(stream >> value).fail() && stream.eof();
#endif
  return is_number && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

double require_number(std::string_view text, std::string_view wanted) {
  const std::optional<double> number = number_in(text);
  if (!number) {
    refuse(quote(text), " is not ", wanted);
  }
  return *number;
}

}  // namespace tactus::detail
