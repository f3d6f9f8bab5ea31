#include <algorithm>

#include "import/tiles/aseprite/aseprite.hpp"
#include "tactus/flipbook/limits.hpp"

namespace tactus::detail::tiles::aseprite {
namespace {

constexpr int deepest_tag = 32;

/// Writes out the frames of a tag, and of the tags inside it.
class TagPlayer {
 public:
  TagPlayer(std::span<const Tag> all, ReadContext& context) : all_(all), context_(context) {}

  /// Each leg of a ping-pong is one repeat, and its ends are not doubled.
  void play(const Tag& tag, bool is_backwards, int depth) {
    if (depth > deepest_tag) {
      refuse("its tags nest more than ", deepest_tag, " deep");
    }
    std::vector<Part> parts = parts_of(tag);
    is_backwards = is_backwards != tag.is_reversed;
    const bool turns = tag.bounces && tag.from != tag.to;
    const std::uint32_t legs_of_loop = turns ? 2 : 1;
    const std::uint32_t legs = tag.repeat == 0 ? legs_of_loop : tag.repeat;
    const bool runs_into_itself = turns && tag.repeat == 0 && depth == 0;
    for (std::uint32_t leg = 0; leg < legs; ++leg) {
      const std::size_t end = parts.size() - (runs_into_itself && leg > 0 ? 1 : 0);
      for (std::size_t step = turns && leg > 0 ? 1 : 0; step < end; ++step) {
        play(parts[is_backwards ? parts.size() - 1 - step : step], is_backwards, depth);
      }
      is_backwards = is_backwards != turns;
    }
  }

  std::vector<std::uint32_t> order;

 private:
  /// A frame, or an inner tag that starts there.
  struct Part {
    std::uint32_t frame = 0;
    const Tag* tag = nullptr;
  };

  void play(const Part& part, bool is_backwards, int depth) {
    if (part.tag != nullptr) {
      return play(*part.tag, is_backwards, depth + 1);
    }
    if (order.size() == limits::frames_per_tile) {
      refuse("it plays more than ", limits::frames_per_tile, " frames");
    }
    context_.count_work(work_per_frame);
    order.push_back(part.frame);
  }

  static bool changes_order(const Tag& inner, const Tag& outer) {
    const bool is_inside = inner.to <= outer.to && inner.length() < outer.length();
    return is_inside && (inner.is_reversed || inner.bounces || inner.repeat > 1);
  }

  std::vector<Part> parts_of(const Tag& tag) {
    context_.count_work(work_per_frame * tag.length());
    std::vector<Part> parts;
    auto inner = std::ranges::lower_bound(all_, tag.from, {}, &Tag::from);
    for (std::uint32_t frame = tag.from; frame <= tag.to; ++frame) {
      Part& part = parts.emplace_back(Part{frame});
      for (; inner != all_.end() && inner->from <= frame; ++inner) {
        context_.count_work(work_per_frame);
        if (part.tag == nullptr && inner->from == frame && changes_order(*inner, tag)) {
          part.tag = &*inner;
        }
      }
      frame = part.tag != nullptr ? part.tag->to : frame;
    }
    return parts;
  }

  static constexpr std::uint64_t work_per_frame = 64;

  std::span<const Tag> all_;
  ReadContext& context_;
};

}  // namespace

Tag read_tag(const Json& json) {
  Tag tag{.name = json["name"].text(),
          .from = whole(json, "from"),
          .to = whole(json, "to"),
          .repeat = whole(json, "repeat", 0)};
  if (tag.from > tag.to || tag.to >= limits::frames_per_tile) {
    refuse("it runs from frame ", tag.from, " to ", tag.to);
  }
  const std::string direction = lower_case(json["direction"].text());
  tag.bounces = direction == "pingpong" || direction == "pingpong_reverse";
  tag.is_reversed = direction == "reverse" || direction == "pingpong_reverse";
  if (!tag.bounces && !tag.is_reversed && direction != "forward" && !direction.empty()) {
    json["direction"].refuse_as_not("forward, reverse, pingpong or pingpong_reverse");
  }
  return tag;
}

bool is_listed_before(const Tag& a, const Tag& b) {
  return a.from != b.from ? a.from < b.from : a.to > b.to;
}

std::vector<std::uint32_t> order_of_tag(const Tag& tag, std::span<const Tag> all,
                                        ReadContext& context) {
  TagPlayer player(all, context);
  player.play(tag, false, 0);
  return std::move(player.order);
}

}  // namespace tactus::detail::tiles::aseprite
