#include "cli/held_output.hpp"

#include <iostream>

namespace tactus::apps {

HeldOutput::HeldOutput() : original_(std::cout.rdbuf(this)) {
  // Or else each warning would flush it.
  std::cerr.tie(nullptr);
}

HeldOutput::~HeldOutput() {
  std::cout.rdbuf(original_);
}

void HeldOutput::allow_streaming() {
  most_held_ = std::size_t{4} << 20;
}

std::streamsize HeldOutput::xsputn(const char* text, std::streamsize count) {
  if (most_held_ == 0) {
    return original_->sputn(text, count);
  }
  held_.append(text, static_cast<std::size_t>(count));
  if (held_.size() <= most_held_) {
    return count;
  }
  most_held_ = 0;
  const bool is_printed = sync() == 0;
  std::string().swap(held_);
  return is_printed ? count : 0;
}

HeldOutput::int_type HeldOutput::overflow(int_type character) {
  if (character == traits_type::eof()) {
    return traits_type::not_eof(character);
  }
  const char letter = traits_type::to_char_type(character);
  return xsputn(&letter, 1) == 1 ? character : traits_type::eof();
}

int HeldOutput::sync() {
  const bool is_printed = original_->sputn(held_.data(), std::ssize(held_)) == std::ssize(held_);
  held_.clear();
  return is_printed ? original_->pubsync() : -1;
}

}  // namespace tactus::apps
