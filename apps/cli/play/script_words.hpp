#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The text of a play script. Faults are thrown as an InputError.
namespace tactus::apps {

/// Takes UTF-8, or UTF-16 with a byte-order mark, and any kind of line ending.
std::vector<std::string> split_lines(std::span<const std::byte> file);

/// One line: plain words, which are taken in turn, and options of the form key=value.
class Words {
 public:
  explicit Words(std::string_view line);

  [[nodiscard]] bool is_blank() const { return plain_.empty() && options_.empty(); }
  [[nodiscard]] bool has_more() const { return taken_ < plain_.size(); }

  /// The line without its comment, and with one space between words.
  [[nodiscard]] const std::string& text() const { return text_; }

  /// `what` is for the error if there is none, such as "a clip".
  std::string take(std::string_view what);

  /// All the plain words that are left, with spaces between them.
  std::string take_rest(std::string_view what);

  std::optional<std::string> take_option(const std::string& key);

  /// Refuses whatever has not been taken.
  void finish() const;

 private:
  void add(std::string word, std::size_t equals_sign);

  std::string text_;
  std::vector<std::string> plain_;
  std::size_t taken_ = 0;
  std::map<std::string, std::string> options_;

  /// The keys that have been asked for.
  std::string known_options_;
};

}  // namespace tactus::apps
