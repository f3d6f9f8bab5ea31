#include "playback/blend/clip_source.hpp"

#include "playback/state/controller_clock.hpp"

namespace tactus::detail {

PropertyValue::Origin ClipSource::origin() const {
  using Origin = PropertyValue::Origin;
  if (controller_ == nullptr) {
    return is_held_ ? Origin::held : Origin::reset_clip;
  }
  const bool rests = controller_->paused || controller_->play.finished;
  return rests ? Origin::resting_clip : Origin::continuous_track;
}

std::uint32_t ClipSource::lap_stamp() const {
  if (controller_ == nullptr || entry_ + 1U != controller_->entries.size()) {
    return 0;
  }
  const PlayInstance& play = controller_->play;
  const bool loops = controller_->entries[entry_].playhead.loop == LoopMode::loop;
  const std::uint32_t laps = loops ? play.pass + seams_ : 0;

  // Any large odd factors would do. It only has to differ from the stamp before it.
  const std::uint32_t identity = static_cast<std::uint32_t>(play.played_at) * 0x85EB'CA6B +
                                 play.ordinal * 0xC2B2'AE35 + controller_->name * 0x27D4'EB2F;
  return 2 * identity + 1 + laps * stamp_of_a_lap;
}

bool ClipSource::keeps_properties() const {
  return controller_ != nullptr && controller_->keeps_properties_of(controller_->entries[entry_]);
}

const Numbers* ClipSource::captured(std::uint32_t property) const {
  if (controller_ != nullptr) {
    for (const CapturedValue& value : controller_->captures) {
      if (value.entry == entry_ && value.property == property) {
        return &value.numbers;
      }
    }
  }
  return nullptr;
}

Fixed ClipSource::velocity() const {
  const BlendEntry& entry = controller_->entries[entry_];
  return entry.is_paced ? 0 : velocity_of(*controller_, entry.playhead.rate);
}

Fixed ClipSource::share_at(Fixed time) const {
  return share_of(*controller_, entry_, time);
}

bool ClipSource::is_alone_from(Tick tick) const {
  const Controller& controller = *controller_;
  return entry_ + 1U == controller.entries.size() && count_covered(controller, tick) == entry_ &&
         faded_at(controller, entry_, tick) >= controller.entries[entry_].fade.length;
}

}  // namespace tactus::detail
