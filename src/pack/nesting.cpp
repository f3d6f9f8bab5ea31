#include "pack/tracks.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail {
namespace {

class NestingCheck {
 public:
  explicit NestingCheck(std::span<const std::vector<NestedKeys>* const> clips)
      : clips_(clips), sizes_(clips.size()), is_open_(clips.size()) {}

  /// The most clips that play at once when this one does. `depth` counts those above it.
  Result<std::size_t> size_of(std::size_t clip, std::size_t depth) {
    if (clip >= clips_.size()) {
      return fail("it nests a clip that is not there");
    }
    if (is_open_[clip]) {
      return fail("its nested clips form a cycle");
    }
    if (sizes_[clip] == 0 && depth < limits::nested_clips) {
      is_open_[clip] = true;
      const Result<std::size_t> size = measure(clip, depth);
      if (!size) {
        return fail(size.error());
      }
      is_open_[clip] = false;
      sizes_[clip] = *size;
    }
    if (sizes_[clip] == 0 || sizes_[clip] > limits::nested_clips) {
      return fail("it plays more than " + std::to_string(limits::nested_clips) + " clips at once");
    }
    return sizes_[clip];
  }

 private:
  Result<std::size_t> measure(std::size_t clip, std::size_t depth) {
    std::size_t total = 1;
    for (const NestedKeys& track : *clips_[clip]) {
      std::size_t largest = 0;
      for (const NestedKey& key : track) {
        const Result<std::size_t> size = key.clip == none ? 0 : size_of(key.clip, depth + 1);
        if (!size) {
          return fail(size.error());
        }
        largest = std::max(largest, *size);
      }
      total += largest;
    }
    return total;
  }

  std::span<const std::vector<NestedKeys>* const> clips_;

  /// Zero until measured.
  std::vector<std::size_t> sizes_;
  std::vector<bool> is_open_;
};

}  // namespace

std::optional<NestingFault> check_nesting(std::span<const std::vector<NestedKeys>* const> clips) {
  NestingCheck check(clips);
  for (std::size_t clip = 0; clip < clips.size(); ++clip) {
    if (const Result<std::size_t> size = check.size_of(clip, 0); !size) {
      return NestingFault{clip, size.error().message};
    }
  }
  return std::nullopt;
}

}  // namespace tactus::detail
