// One description of the section serves for writing it, and for reading it with checks.

#include "math/text.hpp"
#include "pack/bedrock_data.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail {
namespace {

// A key's flags.
constexpr std::uint8_t key_has_pre = 1;
constexpr std::uint8_t key_has_strength_expression = 2;

bool needs_extras(const BedrockRecord& record) {
  const auto has_exit_events = [](const BedrockMachine& machine) {
    return std::ranges::any_of(machine.states,
                               [](const BedrockState& state) { return state.exit_clip != none; });
  };
  return !record.defaults.empty() || !record.unscaled_joints.empty() ||
         std::ranges::any_of(record.machines, has_exit_events);
}

struct Saving {
  template <typename T>
  using Field = const T;

  template <typename T>
  void number(T value) {
    bytes.write(value);
  }

  template <typename T>
  void choice(T value, T /*last*/) {
    bytes.write(value);
  }

  void text(const std::string& value) { bytes.write_name(value); }

  template <typename Item, typename Visit>
  void list(const std::vector<Item>& items, std::size_t /*limit*/, const char* /*what*/,
            Visit visit) {
    bytes.write_each(items, visit);
  }

  static bool has_more(bool is_needed) { return is_needed; }

  static const AxisTerms& contents(const std::optional<AxisTerms>& terms) { return *terms; }

  void require(bool /*condition*/, const char* /*fault*/) {}

  ByteWriter bytes;
};

struct Loading {
  template <typename T>
  using Field = T;

  template <typename T>
  void number(T& value) {
    value = bytes.read<T>();
  }

  template <typename T>
  void choice(T& value, T last) {
    value = bytes.read_choice(last);
  }

  void text(std::string& value) {
    const std::vector<char> letters = bytes.read_list<char>();
    value.assign(letters.begin(), letters.end());
  }

  template <typename Item, typename Visit>
  void list(std::vector<Item>& items, std::size_t limit, const char* what, Visit visit) {
    bytes.read_each(items, limit, what, visit);
  }

  [[nodiscard]] bool has_more(bool /*is_needed*/) const { return !bytes.remaining().empty(); }

  static AxisTerms& contents(std::optional<AxisTerms>& terms) { return terms.emplace(AxisTerms()); }

  void require(bool condition, const char* fault) { bytes.require(condition, fault); }

  ByteReader bytes;
};

template <typename Archive>
class BedrockSchema {
 public:
  template <typename T>
  using Field = typename Archive::template Field<T>;

  BedrockSchema(Archive& archive, Field<BedrockRecord>& record)
      : archive_(archive), record_(record) {}

  void run() {
    archive_.list(record_.expressions, limits::molang_expressions, "expressions",
                  [&](auto& text) { archive_.text(text); });
    archive_.list(record_.rest, limits::joints, "joints",
                  [&](auto& rest) { archive_.number(rest); });
    archive_.number(record_.first_group);
    list(record_.clips, limits::clips, "clips");
    archive_.require(record_.first_group <= record_.clips.size(), "it lacks some clips");
    list(record_.machines, limits::clips, "controllers");
    expression(record_.initialize);
    expression(record_.pre_animation);
    archive_.number(record_.animate);
    archive_.require(record_.animate == none || is_group(record_.animate),
                     "its entity plays something that is not there");
    if (archive_.has_more(needs_extras(record_))) {
      extras();
    }
  }

 private:
  /// The section ends before these if it has none of them.
  void extras() {
    archive_.list(record_.defaults, limits::molang_variables, "defaults", [&](auto& one) {
      archive_.text(one.name);
      archive_.text(one.expression);
    });
    archive_.list(record_.unscaled_joints, limits::joints, "joints", [&](auto& joint) {
      archive_.number(joint);
      archive_.require(joint < record_.rest.size(), "a locator is not there");
    });
    archive_.require(std::ranges::is_sorted(record_.unscaled_joints), "locators are out of order");
    for (auto& machine : record_.machines) {
      for (auto& state : machine.states) {
        archive_.number(state.exit_clip);
        archive_.require(state.exit_clip == none || is_group(state.exit_clip),
                         "a state fires events that are not there");
      }
    }
    archive_.require(needs_extras(record_), "it ends with a part that is empty");
  }

  template <typename Items>
  void list(Items& items, std::size_t limit, const char* what) {
    archive_.list(items, limit, what, [&](auto& item) { fields(item); });
  }

  [[nodiscard]] bool is_group(std::uint32_t clip) const {
    return clip >= record_.first_group && clip < record_.clips.size();
  }

  void expression(Field<ExpressionIndex>& index, bool is_optional = true) {
    archive_.number(index);
    archive_.require(index < record_.expressions.size() || (is_optional && index == none),
                     "it uses an expression that is not there");
  }

  void within(Field<Fixed>& value, Fixed low, Fixed high) {
    archive_.number(value);
    archive_.require(value >= low && value <= high, "a number is out of range");
  }

  void fields(Field<AxisTerms>& terms) {
    for (auto& term : terms) {
      archive_.number(term.value);
      expression(term.expression);
    }
  }

  void fields(Field<BezierHandles>& handles) {
    archive_.number(handles);
    const auto [low, high] = std::minmax({handles.first_time, handles.second_time});
    archive_.require(low >= 0 && high <= whole_way, "a handle is outside its segment");
  }

  void fields(Field<EulerKey>& key) {
    within(key.time, -limits::ticks_per_clip, limits::ticks_per_clip);
    fields(key.post);
    auto flags = static_cast<std::uint8_t>(
        (key.pre ? key_has_pre : 0) |
        (key.strength.expression != none ? key_has_strength_expression : 0));
    archive_.choice(flags, std::uint8_t{key_has_pre | key_has_strength_expression});
    if ((flags & key_has_pre) != 0) {
      fields(archive_.contents(key.pre));
    }
    if ((flags & key_has_strength_expression) != 0) {
      expression(key.strength.expression, false);
    }
    archive_.choice(key.shape, SegmentShape::spherical);
    if (key.shape == SegmentShape::bezier) {
      list(key.handles, key.post.size(), "handles");
      archive_.require(key.handles.size() == key.post.size(), "a key lacks handles");
    } else if (key.shape == SegmentShape::eased || key.shape == SegmentShape::stairs) {
      archive_.choice(key.curve, Easing::bounce);
      archive_.choice(key.curve_end, EaseEnd::in_out);
      within(key.strength.value, -limits::ticks_per_clip, limits::ticks_per_clip);
    }
  }

  void fields(Field<EulerBone>& bone) {
    archive_.number(bone.joint);
    archive_.require(bone.joint < record_.rest.size(), "it moves a joint that is not there");
    archive_.choice(bone.is_detached, true);
    for (auto& keys : bone.keys) {
      list(keys, limits::keys_per_track, "keys");
      archive_.require(std::ranges::is_sorted(keys, {}, &EulerKey::time), "keys are out of order");
    }
  }

  void fields(Field<Member>& member) {
    archive_.number(member.index);
    archive_.choice(member.is_machine, true);
    archive_.require(member.is_machine || member.index < record_.first_group,
                     "a controller plays a clip that is not there");
    expression(member.weight);
  }

  void fields(Field<FadePoint>& point) {
    within(point.share, 0, 1);
    within(point.weight, 0, 1);
  }

  void fields(Field<BedrockClip>& clip) {
    if (std::cmp_greater_equal(&clip - record_.clips.data(), record_.first_group)) {
      list(clip.members, max_members, "animations in one state");
      expression(clip.each_tick);
      list(clip.fade_curve, limits::keys_per_track, "keys");
      archive_.choice(clip.fades_by_shortest_path, true);
      return;
    }
    list(clip.bones, limits::joints, "bones");
    archive_.choice(clip.overrides, true);
    archive_.choice(clip.wraps, true);
    for (auto* index :
         {&clip.time_update, &clip.blend_weight, &clip.start_delay, &clip.loop_delay}) {
      expression(*index);
    }
    archive_.list(clip.timeline, limits::events_per_clip, "events",
                  [&](auto& index) { expression(index, false); });
  }

  void fields(Field<BedrockTransition>& transition) {
    archive_.number(transition.to);
    expression(transition.condition, false);
  }

  void name(Field<std::string>& text) {
    archive_.text(text);
    archive_.require(!text.empty() && text.size() <= limits::name_bytes && is_utf8(text),
                     "a controller or a state has no proper name");
  }

  void fields(Field<BedrockState>& state) {
    name(state.name);
    archive_.number(state.clip);
    archive_.require(is_group(state.clip), "a state plays something that is not there");
    list(state.transitions, limits::list_in_state, "transitions");
    within(state.fade_out, 0, limits::ticks_per_clip);
    expression(state.on_entry);
    expression(state.on_exit);
  }

  void fields(Field<BedrockMachine>& machine) {
    name(machine.name);
    list(machine.states, limits::clips, "states");
    archive_.require(!machine.states.empty(), "a controller has no states");
    for (const BedrockState& state : machine.states) {
      for (const BedrockTransition& transition : state.transitions) {
        archive_.require(transition.to < machine.states.size(), "a transition leads nowhere");
      }
    }
  }

  Archive& archive_;
  Field<BedrockRecord>& record_;
};

}  // namespace

Bytes encode_bedrock(const BedrockRecord& record) {
  Saving saving;
  BedrockSchema<Saving>(saving, record).run();
  return saving.bytes.take();
}

Result<BedrockData> decode_bedrock(ByteSpan bytes, std::size_t joint_count, int tick_rate) {
  BedrockRecord record;
  Loading loading{ByteReader(bytes)};
  BedrockSchema<Loading>(loading, record).run();
  loading.require(record.rest.size() == joint_count, "its Molang is for another rig");
  const Result<void> checked =
      loading.bytes.finish().and_then([&] { return check_machine_nesting(record); });
  if (!checked) {
    return fail(checked.error());
  }
  return molang::Program::compile(record.expressions, record.defaults)
      .map([&](const molang::Program& program) {
        return BedrockData{std::move(record), program, tick_rate};
      });
}

}  // namespace tactus::detail
