#pragma once

#include "debug/recorder.hpp"

namespace tactus::godot {

/// What the editor is sent: all the `players`, their `links`, and the `nodes` of the one that is
/// selected. It takes the entries and the hashes that are new out of the recorder.
gd::Dictionary take_report(Recorder& recorder, gd::ObjectId selected);

}  // namespace tactus::godot
