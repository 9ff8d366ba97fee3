// Comes before every kernel.

// A dispatch of very many workgroups is folded into rows, so this may pass `Step.groups`: check it against the work.
fn groupIndex(group: vec3u) -> i32 {
  return i32(group.x + group.y * GROUPS_A_ROW);
}

// The u16 with this index, from the word that holds it.
fn halfOf(word: u32, index: i32) -> i32 {
  return i32(extractBits(word, 16 * u32(index & 1), 16));
}

fn signedBytes(word: i32) -> vec4i {
  return (vec4i(word) << vec4u(24, 16, 8, 0)) >> vec4u(24);
}
