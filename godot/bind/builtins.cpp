#include "bind/builtins.hpp"

#include <algorithm>

#include "bind/functions.hpp"
#include "bind/variant.hpp"

namespace tactus::gd {
namespace {

using functions::call_method;

/// The number of the constructor that takes a String, for both StringName and NodePath.
constexpr std::int32_t from_string = 2;

template <const functions::Function& Size>
std::size_t size_of(const void* container) {
  return static_cast<std::size_t>(call_method<Size, std::int64_t>(container));
}

template <const functions::Function& Resize>
void resize(void* container, std::size_t size) {
  call_method<Resize, std::int64_t>(container, static_cast<std::int64_t>(size));
}

}  // namespace

String::String(std::string_view text) {
  if (!text.empty()) {
    remake([&](void* memory) {
      api.string_new_with_utf8_chars_and_len(memory, text.data(), std::ssize(text));
    });
  }
}

std::string String::text() const {
  std::string text(static_cast<std::size_t>(api.string_to_utf8_chars(this, nullptr, 0)), '\0');
  api.string_to_utf8_chars(this, text.data(), std::ssize(text));
  return text;
}

StringName::StringName(std::string_view text) {
  const String string(text);
  remake(from_string, {&string});
}

std::string StringName::text() const {
  return Variant(*this).text();
}

ConstantName::ConstantName(const char* literal) {
  api.string_name_new_with_latin1_chars(&name_, literal, 1);
}

NodePath::NodePath(std::string_view text) {
  const String string(text);
  remake(from_string, {&string});
}

std::string NodePath::text() const {
  return Variant(*this).text();
}

Array::Array(std::span<const Variant> items) {
  resize<functions::array_resize>(this, items.size());
  std::int64_t index = 0;
  for (const Variant& item : items) {
    *static_cast<Variant*>(api.array_operator_index(this, index++)) = item;
  }
}

std::size_t Array::size() const {
  return size_of<functions::array_size>(this);
}

std::vector<Variant> Array::items() const {
  std::vector<Variant> items(size());
  std::int64_t index = 0;
  for (Variant& item : items) {
    item = *static_cast<const Variant*>(api.array_operator_index_const(this, index++));
  }
  return items;
}

Dictionary::Dictionary(std::initializer_list<std::pair<const char*, Variant>> fields) {
  for (const auto& [name, value] : fields) {
    set(name, value);
  }
}

bool Dictionary::has(const Variant& key) const {
  return call_method<functions::dictionary_has, bool>(this, key);
}

Variant Dictionary::get(const Variant& key) const {
  return has(key) ? *static_cast<const Variant*>(api.dictionary_operator_index_const(this, &key))
                  : Variant();
}

void Dictionary::set(const Variant& key, const Variant& value) {
  *static_cast<Variant*>(api.dictionary_operator_index(this, &key)) = value;
}

std::vector<std::pair<Variant, Variant>> Dictionary::entries() const {
  std::vector<std::pair<Variant, Variant>> entries;
  for (const Variant& key : call_method<functions::dictionary_keys, Array>(this).items()) {
    entries.emplace_back(key, get(key));
  }
  return entries;
}

Dictionary Dictionary::duplicate() const {
  Dictionary copy;
  for (const auto& [key, value] : entries()) {
    copy.set(key, value);
  }
  return copy;
}

PackedByteArray::PackedByteArray(std::span<const std::byte> bytes) {
  if (!bytes.empty()) {
    resize<functions::packed_byte_array_resize>(this, bytes.size());
    std::ranges::copy(bytes,
                      reinterpret_cast<std::byte*>(api.packed_byte_array_operator_index(this, 0)));
  }
}

std::span<const std::byte> PackedByteArray::items() const {
  const std::size_t size = size_of<functions::packed_byte_array_size>(this);
  return std::as_bytes(
      std::span(size == 0 ? nullptr : api.packed_byte_array_operator_index_const(this, 0), size));
}

PackedInt64Array::PackedInt64Array(std::span<const std::int64_t> numbers) {
  if (!numbers.empty()) {
    resize<functions::packed_int64_array_resize>(this, numbers.size());
    std::ranges::copy(numbers, api.packed_int64_array_operator_index(this, 0));
  }
}

std::span<const std::int64_t> PackedInt64Array::items() const {
  const std::size_t size = size_of<functions::packed_int64_array_size>(this);
  return {size == 0 ? nullptr : api.packed_int64_array_operator_index_const(this, 0), size};
}

PackedStringArray::PackedStringArray(std::span<const std::string> texts) {
  resize<functions::packed_string_array_resize>(this, texts.size());
  std::int64_t index = 0;
  for (const std::string& text : texts) {
    *static_cast<String*>(api.packed_string_array_operator_index(this, index++)) = String(text);
  }
}

std::vector<std::string> PackedStringArray::items() const {
  std::vector<std::string> texts(size_of<functions::packed_string_array_size>(this));
  std::int64_t index = 0;
  for (std::string& text : texts) {
    const void* item = api.packed_string_array_operator_index_const(this, index++);
    text = static_cast<const String*>(item)->text();
  }
  return texts;
}

}  // namespace tactus::gd
