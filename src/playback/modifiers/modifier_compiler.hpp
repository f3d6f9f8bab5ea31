#pragma once

#include "playback/library/library_data.hpp"

namespace tactus::detail {

/// Checks them, and adds them and the modifiers' inputs to the library. Call it once.
Result<void> add_modifiers(std::span<const Modifier> modifiers, std::span<const Locator> locators,
                           LibraryData& library);

JointChannels modified_channels(const LibraryData& library, Joint joint);

}  // namespace tactus::detail
