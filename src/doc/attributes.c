#include "doc/attributes.h"

#include "base/text.h"

bool has_class(const Attributes *attributes, const char *name) {
    for (size_t i = 0; i < attributes->list.count; i++)
        if (!attributes->list.items[i].value && text_equal(attributes->list.items[i].key, name))
            return true;
    return false;
}

const Attribute *find_attribute(const Attributes *attributes, const char *key) {
    for (size_t i = attributes->list.count; i-- > 0;)
        if (attributes->list.items[i].value && text_equal(attributes->list.items[i].key, key))
            return &attributes->list.items[i];
    return NULL;
}

const char *attribute_value(const Attributes *attributes, const char *key) {
    const Attribute *attribute = find_attribute(attributes, key);
    return attribute ? attribute->value : NULL;
}

void add_class(Arena *arena, Attributes *attributes, const char *name) {
    vec_push(arena, &attributes->list, (Attribute){.key = name});
}
