#include "wire/attr.h"

static void codec_attr(struct codec *codec, struct attr *attr)
{
    struct bytes text = {attr->text, attr->text ? attr->size + 1 : 0};

    codec_owned_string(codec, &attr->key);
    codec_u32(codec, &attr->flags);
    codec_u32(codec, &attr->type);
    codec_u32(codec, &attr->item_type);
    codec_bool(codec, &attr->is_packed);
    codec_i64(codec, &attr->number);
    codec_bytes(codec, &text);
    codec->failed |= text.size && text.data[text.size - 1] != '\0';
    attr->text = text.size ? (char *)text.data : NULL;
    attr->size = text.size ? text.size - 1 : 0;
    codec_attrs(codec, &attr->items);
}

void codec_attrs(struct codec *codec, struct attrs *attrs)
{
    attrs->count = codec_count(codec, attrs->count);
    attrs->items = codec_array(codec, attrs->items, attrs->count, sizeof(*attrs->items));
    for (size_t i = 0; i < attrs->count; i++)
        codec_attr(codec, &attrs->items[i]);
}
