#pragma once

#include <array>
#include <string>

#include <gdextension_interface.h>

// The engine's C interface. Nothing outside this folder calls it.
namespace tactus::gd {

using Type = GDExtensionVariantType;

/// What each built-in type can do. An entry is null where it does not apply.
struct TypeFunctions {
  GDExtensionPtrConstructor construct = nullptr;
  GDExtensionPtrConstructor copy = nullptr;
  GDExtensionPtrDestructor destroy = nullptr;
  GDExtensionVariantFromTypeConstructorFunc to_variant = nullptr;
  GDExtensionTypeFromVariantConstructorFunc from_variant = nullptr;
};

// The functions that every engine must have, each with its type.
#define TACTUS_ENGINE_FUNCTIONS(X)                                                               \
  X(PrintError, print_error)                                                                     \
  X(PrintWarning, print_warning)                                                                 \
  X(VariantNewCopy, variant_new_copy)                                                            \
  X(VariantDestroy, variant_destroy)                                                             \
  X(VariantGetType, variant_get_type)                                                            \
  X(VariantGetTypeName, variant_get_type_name)                                                   \
  X(VariantGetNamed, variant_get_named)                                                          \
  X(VariantCall, variant_call)                                                                   \
  X(VariantHashCompare, variant_hash_compare)                                                    \
  X(VariantBooleanize, variant_booleanize)                                                       \
  X(VariantStringify, variant_stringify)                                                         \
  X(VariantCanConvertStrict, variant_can_convert_strict)                                         \
  X(VariantGetPtrConstructor, variant_get_ptr_constructor)                                       \
  X(VariantGetPtrBuiltinMethod, variant_get_ptr_builtin_method)                                  \
  X(VariantGetPtrUtilityFunction, variant_get_ptr_utility_function)                              \
  X(StringNewWithUtf8CharsAndLen, string_new_with_utf8_chars_and_len)                            \
  X(StringToUtf8Chars, string_to_utf8_chars)                                                     \
  X(StringNameNewWithLatin1Chars, string_name_new_with_latin1_chars)                             \
  X(ArrayOperatorIndex, array_operator_index)                                                    \
  X(ArrayOperatorIndexConst, array_operator_index_const)                                         \
  X(DictionaryOperatorIndex, dictionary_operator_index)                                          \
  X(DictionaryOperatorIndexConst, dictionary_operator_index_const)                               \
  X(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)                              \
  X(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const)                   \
  X(PackedInt64ArrayOperatorIndex, packed_int64_array_operator_index)                            \
  X(PackedInt64ArrayOperatorIndexConst, packed_int64_array_operator_index_const)                 \
  X(PackedStringArrayOperatorIndex, packed_string_array_operator_index)                          \
  X(PackedStringArrayOperatorIndexConst, packed_string_array_operator_index_const)               \
  X(GlobalGetSingleton, global_get_singleton)                                                    \
  X(ObjectMethodBindCall, object_method_bind_call)                                               \
  X(ObjectMethodBindPtrcall, object_method_bind_ptrcall)                                         \
  X(ObjectGetInstanceId, object_get_instance_id)                                                 \
  X(ObjectGetInstanceFromId, object_get_instance_from_id)                                        \
  X(ObjectSetInstance, object_set_instance)                                                      \
  X(ObjectGetInstanceBinding, object_get_instance_binding)                                       \
  X(ObjectSetInstanceBinding, object_set_instance_binding)                                       \
  X(RefSetObject, ref_set_object)                                                                \
  X(ClassdbConstructObject, classdb_construct_object)                                            \
  X(ClassdbGetMethodBind, classdb_get_method_bind)                                               \
  X(ClassdbRegisterExtensionClass2, classdb_register_extension_class2)                           \
  X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)                         \
  X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                \
  X(ClassdbRegisterExtensionClassSignal, classdb_register_extension_class_signal)                \
  X(ClassdbRegisterExtensionClassProperty, classdb_register_extension_class_property)            \
  X(ClassdbRegisterExtensionClassPropertyGroup, classdb_register_extension_class_property_group) \
  X(ClassdbRegisterExtensionClassIntegerConstant,                                                \
    classdb_register_extension_class_integer_constant)                                           \
  X(GetGodotVersion, get_godot_version)

struct Interface {
  GDExtensionClassLibraryPtr library;
  std::array<TypeFunctions, GDEXTENSION_VARIANT_TYPE_PACKED_COLOR_ARRAY + 1> types;

#define TACTUS_DECLARE(Kind, name) GDExtensionInterface##Kind name;
  TACTUS_ENGINE_FUNCTIONS(TACTUS_DECLARE)
#undef TACTUS_DECLARE

  /// For functions that only some engines have.
  GDExtensionInterfaceGetProcAddress get_address;
};

extern Interface api;

/// Fills `api`. If the engine will not do, it says why and returns false.
bool load_interface(GDExtensionInterfaceGetProcAddress get_address,
                    GDExtensionClassLibraryPtr library);

/// Only in the editor. Before Godot 4.3 it does nothing.
void load_editor_help(const std::string& xml);

void print_error(const std::string& message);
void print_warning(const std::string& message);

}  // namespace tactus::gd
