#include "bind/extension.hpp"

namespace tactus::gd {

std::string Extension::describe() const {
  return Object(owner_).get_class().text();
}

GDExtensionObjectPtr Extension::attach(const char* base_class, const char* class_name) {
  static constexpr GDExtensionInstanceBindingCallbacks no_callbacks{};
  const StringName base(base_class);
  const StringName name(class_name);
  owner_ = api.classdb_construct_object(&base);
  api.object_set_instance(owner_, &name, this);
  api.object_set_instance_binding(owner_, api.library, this, &no_callbacks);
  return owner_;
}

void Extension::release() {
  owner_ = nullptr;
  if (calls_ == 0) {
    delete this;
  }
}

void Extension::put_off_freeing() {
  if (!Object(owner_).is_class(Node::class_name)) {
    return;
  }
  const Node node(owner_);
  node.cancel_free();
  node.queue_free();
  is_free_queued_ = true;
}

Extension* Extension::of(const Handle& object) {
  return static_cast<Extension*>(
      object ? api.object_get_instance_binding(object.pointer(), api.library, nullptr) : nullptr);
}

void Extension::report(const char* method, const char* cause) const {
  const std::string call = method != nullptr ? std::string(method) + "(): " : "";
  print_error((is_freed() ? "A freed object" : describe()) + ": " + call + cause);
}

}  // namespace tactus::gd
