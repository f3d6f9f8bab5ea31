#include "fuzz/mutator.hpp"

#include <array>

#include <nlohmann/json.hpp>

#include "fuzz/input.hpp"
#include "support/random.hpp"

namespace tactus::fuzz {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::array edge_numbers{-1.0,    0.0,     0.5,    1.0,   2.0,        3.0,    4.0,
                                  255.0,   256.0,   1e-4,   1e-9,  1e-40,      1e-320, 16384.0,
                                  65535.0, 65536.0, 1e6,    1.7e7, 0x1p31 - 1, 0x1p31, 0x1p32 - 1,
                                  0x1p32,  1e14,    0x1p63, 1e30,  3.4e38,     1e300};

void list_values(Json& value, std::vector<Json*>& values) {
  values.push_back(&value);
  if (value.is_structured()) {
    for (Json& child : value) {
      list_values(child, values);
    }
  }
}

class Mutator {
 public:
  Mutator(const std::vector<std::string>& words, const MutateBytes& mutate_bytes,
          std::uint64_t seed)
      : words_(words), mutate_bytes_(mutate_bytes), random_(seed) {}

  void change_parts(Parts& parts) {
    const std::size_t index = random_.below(parts.size());
    const auto place = parts.begin() + static_cast<std::ptrdiff_t>(random_.below(parts.size()));
    if (one_in(40)) {
      parts.insert(place, std::string(parts[index]));
    } else if (one_in(40)) {
      parts.erase(place);
    } else if (one_in(10) || !change_json_in(parts[index])) {
      change_bytes(parts[index]);
    }
  }

 private:
  bool one_in(std::uint64_t count) { return random_.below(count) == 0; }

  template <typename List>
  const auto& any_of(const List& list) {
    return list[random_.below(list.size())];
  }

  /// Most binary formats break if their bytes move, so half the changes are to a few in place.
  void change_bytes(std::string& bytes) {
    if (bytes.empty() || one_in(2)) {
      mutate_bytes_(bytes);
      return;
    }
    const std::size_t start = random_.below(bytes.size());
    std::string piece = bytes.substr(start, 1 + random_.below(8));
    const std::size_t size = piece.size();
    mutate_bytes_(piece);
    piece.resize(size, one_in(2) ? '\0' : '\xFF');
    bytes.replace(start, size, piece);
  }

  /// Returns whether there is any, after a file's name.
  bool change_json_in(std::string& part) {
    constexpr std::size_t longest_name = 64;
    const std::size_t start = part.find_first_of("{[");
    if (start > longest_name) {
      return false;
    }
    Json root = Json::parse(part.substr(start), nullptr, false, true);
    if (root.is_discarded()) {
      return false;
    }
    std::vector<Json*> values;
    list_values(root, values);
    Json& value = *any_of(values);
    change_value(value, Json(*any_of(values)));
    part.resize(start);
    part += root.dump(-1, ' ', false, Json::error_handler_t::replace);
    return true;
  }

  void change_value(Json& value, Json graft) {
    if (one_in(8)) {
      value = one_in(2) ? std::move(graft) : any_scalar();
    } else if (value.is_structured()) {
      change_members(value, one_in(2) ? std::move(graft) : any_scalar());
    } else if (value.is_string() && !one_in(4)) {
      mutate_bytes_(value.get_ref<std::string&>());
    } else if (value.is_number_integer() && one_in(2)) {
      value = value.get<std::int32_t>() + static_cast<std::int64_t>(random_.below(7)) - 3;
    } else {
      value = value.is_number() ? any_number() : any_scalar();
    }
  }

  void change_members(Json& parent, Json graft) {
    std::string key = any_word();
    if (!parent.empty() && !one_in(3)) {
      const auto member =
          std::next(parent.begin(), static_cast<std::ptrdiff_t>(random_.below(parent.size())));
      if (one_in(2)) {
        parent.erase(member);
        return;
      }
      graft = *member;
      // A key may be a name or a time.
      key = parent.is_object() && one_in(2) ? member.key() : any_number().dump();
      if (one_in(2)) {
        mutate_bytes_(key);
      }
    }
    if (parent.is_object()) {
      parent[key] = std::move(graft);
    } else {
      parent.push_back(std::move(graft));
    }
  }

  std::string any_word() { return words_.empty() ? "" : any_of(words_); }

  Json any_number() {
    if (one_in(3)) {
      return random_.below(20);
    }
    return any_of(edge_numbers) * (one_in(4) ? -1 : 1);
  }

  Json any_scalar() {
    const std::array choices{Json(),           Json(one_in(2)), any_number(),
                             Json(any_word()), Json::array(),   Json::object()};
    return any_of(choices);
  }

  const std::vector<std::string>& words_;
  const MutateBytes& mutate_bytes_;
  test::Random random_;
};

}  // namespace

std::string mutate(std::string_view input, const std::vector<std::string>& words,
                   const MutateBytes& mutate_bytes, std::uint64_t seed) {
  Parts parts = split_parts(input);
  Mutator(words, mutate_bytes, seed).change_parts(parts);
  return join_parts(parts);
}

}  // namespace tactus::fuzz
