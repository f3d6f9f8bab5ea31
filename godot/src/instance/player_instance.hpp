#pragma once

#include <memory>
#include <vector>

#include "instance/compiled_library.hpp"
#include "instance/host_data.hpp"
#include "instance/remote.hpp"
#include "instance/scene_captures.hpp"
#include "instance/scratch.hpp"
#include "prefetcher.hpp"
#include "resources/parameter_definition.hpp"
#include "scene/method_caller.hpp"
#include "scene/property_writer.hpp"
#include "scene/sound_player.hpp"
#include "tactus/playback/world.hpp"

namespace tactus::godot {

/// The controller that a player's own methods command.
inline constexpr std::string_view base_controller = "base";

/// A player at work with one compiled library: a World of one entity, and what joins that to the
/// scene. The World is all the state that there is, so a C++ server can load what a player saves.
class PlayerInstance {
 public:
  using Origin = PropertyValue::Origin;

  struct Fired : Event {
    /// For a finish, the clip that then began, if any.
    std::string_view follower;
  };

  PlayerInstance(std::shared_ptr<const CompiledLibrary> compiled, Scene& scene, Tick history);
  PlayerInstance(const PlayerInstance&) = delete;
  PlayerInstance& operator=(const PlayerInstance&) = delete;

  [[nodiscard]] const std::shared_ptr<const CompiledLibrary>& compiled() const { return compiled_; }
  [[nodiscard]] Tick history() const { return history_; }
  [[nodiscard]] Tick now() const { return now_; }

  /// Fills the scratch's sample, of now or of some ticks ago.
  Sample& sample(const Scratch& scratch);
  Sample& sample(const Scratch& scratch, Fixed time);
  [[nodiscard]] bool remembers(Tick tick) { return tick >= (remote_ ? now_ : world().oldest()); }

  /// For a hit query. A client gives what it draws. Returns false if the entity was not yet there.
  bool sample(const ClientView& view, Sample& out);

  /// That of a new controller, if there is no such one.
  [[nodiscard]] ControllerStatus status(std::string_view controller);
  [[nodiscard]] std::vector<std::string_view> controllers();

  // These leave what they fire in `events`.

  void apply(std::string_view controller, const Command& command);

  /// Its captures are from the scene, so they go into the state only if that is replicated.
  void play(std::string_view controller, const Play& play);
  void set_parameter(std::string_view name, const ParameterNumbers& numbers);

  /// A node that is not connected to its graph takes none, and that is no error.
  void set_request(std::string_view name, Fixed value);
  void set_variable(std::string_view name, molang::Number value);

  // A client leaves these to the server.
  void place(const Placement& placement, Arrival arrival);
  void attach(const Attachment& attachment, EntitySource& source, Entity handle);
  void detach(const Placement& placement);

  /// As of the last show().
  [[nodiscard]] bool is_attached() const { return is_attached_; }

  /// Starts the clips that were played since the last tick, and fires the keys that they start on.
  /// A graph's first tick moves no time, so do not start graphs if a tick is about to.
  void start_now(bool starts_graphs);
  void tick();
  void run_undos();

  /// Whether it has Molang or a graph, and has yet to be given a tick or a state.
  [[nodiscard]] bool takes_seed() const { return takes_seed_ && now_ == 0; }

  /// As if it had been spawned with the seed. Variables that the game has set stay as they are.
  void set_seed(std::uint64_t seed);

  /// Goes on from where another is, with its history. Returns whether it could.
  bool take_over_from(PlayerInstance& other);

  /// Stops everything, so that its pending resets fire.
  void close();

  [[nodiscard]] std::span<const std::byte> save(const HostData& host_data);

  /// For the debugger. Unlike save(), it leaves no mark for a later load to find.
  void save_entity(std::vector<std::byte>& out);

  [[nodiscard]] std::optional<HostData> host_data_of(std::span<const std::byte> bytes) const;
  void load(std::span<const std::byte> bytes);
  [[nodiscard]] bool has_undos_waiting() const { return has_loaded_; }
  [[nodiscard]] std::uint64_t checksum() { return world().checksum(); }
  [[nodiscard]] std::optional<Difference> compare(std::span<const std::byte> bytes);

  /// Has the next show() set the properties from this origin up, even if they are unchanged.
  void rewrite(Origin from);
  void unbind();

  /// Whether the scene is as the state has it, and will stay so until the next command.
  [[nodiscard]] bool is_at_rest() const { return is_at_rest_; }

  /// Writes the present to the scene, and returns whether there are sounds to follow. A pose that
  /// is not due is put off, unless it is the last before a rest.
  bool show(bool shows_reset_clip, bool is_pose_due);

  void follow_sounds();

  /// Writes only the properties, which may be what a modifier reads.
  void show_properties(bool shows_reset_clip);

  [[nodiscard]] bool is_writing() const { return is_writing_; }

  /// Writes another moment to the scene for drawing, until put_back().
  void draw(Fixed time, bool is_pose_due, Frame frame);
  void put_back(Frame frame);
  void finish_drawing() const {
    if (drawn_[static_cast<std::size_t>(Frame::process)].pose) {
      pose_.update_skeletons();
    }
  }

  /// What its TactusSync says.
  struct Replication {
    /// Null while it has none, or there is no connection.
    std::shared_ptr<const NetPolicy> policy;
    bool is_owner = true;
    gd::ObjectId moved_node{};
    bool is_on_client = false;

    [[nodiscard]] bool sends_placement() const { return moved_node != gd::ObjectId(); }
  };

  /// Whether this peer is the one that sets an input of a modifier.
  [[nodiscard]] bool has_say_over(std::string_view modifier, std::string_view input) const;

  /// Whether its ticks are a server's.
  [[nodiscard]] bool is_replicated() const { return replication.policy != nullptr; }

  /// Whether it is a server's player that this client is not being sent.
  [[nodiscard]] bool is_out_of_range() const { return replication.is_on_client && !remote_; }

  // For a server. Its World must be on the server's clock.

  [[nodiscard]] Entity entity() const { return entity_; }
  World& world_at(Tick tick);

  /// Call before and after the server gives the World a command.
  void prepare_for_command();

  // For a client. While it has a remote, it shows that, and its own World stands still.

  [[nodiscard]] const Remote* remote() const { return remote_.get(); }
  void follow(std::unique_ptr<Remote> remote);

  /// `corrections` are those that the client has made to its root motion since the last call.
  void catch_up_with_remote(bool is_paused, bool has_processed,
                            std::span<const Correction> corrections);

  /// Call at the start of a tick, with what that reads of the player and of the engine's node.
  void prefetch_next_player(std::span<const std::byte> player, std::span<const std::byte> node);

  [[nodiscard]] PropertyWriter& properties() { return properties_; }
  [[nodiscard]] MethodCaller& methods() { return methods_; }
  [[nodiscard]] SoundPlayer& sounds() { return sounds_; }

  /// For the player to deliver, once the World has returned and so takes commands at once.
  std::vector<Fired> events;
  bool is_delivering = false;

  Replication replication;

 private:
  World make_world();

  /// Brought up to now, for reading.
  World& world();

  /// The same, for anything that may change what comes next.
  World& world_to_change();

  /// Call after each call to the World that can fire events.
  void find_followers();
  void write_properties(Sample& now, bool shows_reset_clip);
  void show_pose(const Scratch& scratch, std::optional<Frame> frame = std::nullopt);
  std::span<const PropertyValue> scene_properties(Sample& sample) const;

  std::shared_ptr<const CompiledLibrary> compiled_;
  Tick history_;
  World world_;
  Entity entity_;
  Prefetcher prefetcher_;

  // The World is advanced only when it is busy or is read, so a player at rest never touches it.
  Tick now_ = 0;
  Tick next_busy_tick_ = 0;

  /// The indices of the events that find_followers() has yet to see to.
  std::vector<std::size_t> finishes_;

  std::unique_ptr<Remote> remote_;
  Origin rewritten_ = Origin::continuous_track;
  bool may_be_waiting_ = false;
  bool has_loaded_ = false;
  bool is_at_rest_ = false;
  bool is_posed_ = false;
  bool is_attached_ = false;
  bool may_have_new_parent_ = false;

  /// For each Frame, what has yet to be put back.
  struct Drawn {
    bool properties = false;
    bool pose = false;
  };
  std::array<Drawn, 2> drawn_{};

  bool is_served_ = false;
  bool takes_seed_ = false;

  /// A property's setter may call the player, which must not write within the write.
  bool is_writing_ = false;

  PropertyWriter properties_;
  PoseWriter pose_;
  SoundPlayer sounds_;
  SceneCaptures captures_;

  // A quiet tick reads nothing from here on.
  MethodCaller methods_;
  std::uint64_t seed_ = 0;
  std::vector<std::byte> saved_;

  /// While it has a remote: the state to go back to.
  std::vector<std::byte> own_state_;
};

}  // namespace tactus::godot
