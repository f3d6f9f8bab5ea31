#include <optional>

#include "api/api.hpp"
#include "crowd/crowd_node.hpp"
#include "debug/debug_tools.hpp"
#include "instance/controller.hpp"
#include "net/replication_manager.hpp"
#include "project_settings.hpp"
#include "resources/model_reader.hpp"
#include "resources/pack_loader.hpp"
#include "tactus/math/compiler.hpp"
#include "tiles/clock_node.hpp"
#include "tiles/display.hpp"
#include "tiles/tile_baker.hpp"
#include "tiles/tile_texture.hpp"

namespace tactus::godot {
namespace {

/// It must go before the engine does, so it is not a plain static.
std::optional<gd::ResourceFormatLoader>& pack_loader() {
  static std::optional<gd::ResourceFormatLoader> loader;
  return loader;
}

void bind_player() {
  auto binder = gd::ClassBinder::add<Player>(
      "A deterministic [AnimationPlayer] that can be rolled back.",
      "Author animations in an [AnimationPlayer], set [member animation_source_node] and press "
      "Bake All, or call [method bake_from]. The names and meanings are AnimationPlayer's, with "
      "two changes: times are whole physics ticks, and fractions such as speed are fixed-point "
      "integers, where 65536 is 1.0.\n"
      "The same commands give the same state on every machine. [method save_state] and [method "
      "load_state] roll it back. Method keys are called inside their tick, in order. A method "
      "[code]f[/code] can have a reset function, [code]f_reset[/code]. Rolling back a call to "
      "[code]f[/code] runs it with the same arguments. So does stopping or changing the animation, "
      "unless a key has already called the reset function.");
  for (const auto bind :
       {bind_baking, bind_libraries, bind_playback, bind_sequencing, bind_clock, bind_root_motion,
        bind_layers, bind_parameters, bind_variables, bind_modifiers, bind_attachments,
        bind_hit_shapes, bind_hit_queries, bind_drawing, bind_rollback, bind_tree, bind_editor}) {
    bind(binder);
  }
}

void initialize(void* /*user_data*/, GDExtensionInitializationLevel level) noexcept {
  try {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
      register_project_settings();
      BakedLibrary::bind();
      PackLoader::bind();
      ModelReader::bind();
      MachineDefinition::bind();
      ShapeDefinition::bind();
      Controller::bind();
      Playback::bind();
      ModifierGuard::bind();
      bind_player();
      Sync::bind();
      ReplicationManager::bind();
      DebugTools::bind();
      CrowdNode::bind();
      TileDisplay::declare_uniform();
      TileSetResource::bind();
      TileClockNode::bind();
      TileTexture::bind();
      TileBaker::bind();
      pack_loader() = gd::construct<gd::Instance<PackLoader>>();
      gd::ResourceLoader::singleton().add_resource_format_loader(*pack_loader(), false);
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
      gd::ClassBinder::publish_help();
    }
  } catch (const std::exception& error) {
    gd::print_error(std::string("Tactus cannot start: ") + error.what());
  }
}

void deinitialize(void* /*user_data*/, GDExtensionInitializationLevel level) noexcept {
  if (level != GDEXTENSION_INITIALIZATION_SCENE) {
    return;
  }
  try {
    if (const auto loader = std::exchange(pack_loader(), std::nullopt)) {
      gd::ResourceLoader::singleton().remove_resource_format_loader(*loader);
    }
    DebugTools::stop();
    TileDisplay::instance().clear();
    gd::ClassBinder::remove_all();
  } catch (const std::exception& error) {
    gd::print_error(std::string("Tactus cannot stop cleanly: ") + error.what());
  }
}

}  // namespace
}  // namespace tactus::godot

extern "C" TACTUS_EXPORT GDExtensionBool
tactus_godot_init(GDExtensionInterfaceGetProcAddress get_address,
                  GDExtensionClassLibraryPtr library, GDExtensionInitialization* initialization) {
  *initialization = {.minimum_initialization_level = GDEXTENSION_INITIALIZATION_SCENE,
                     .initialize = tactus::godot::initialize,
                     .deinitialize = tactus::godot::deinitialize};
  return static_cast<GDExtensionBool>(tactus::gd::load_interface(get_address, library));
}
