/* npctype: NPC behavior written as XML. Generated from integrations/c/src; do not edit.
 *
 * A frame: say what moved and what NPCs perceive, call npctype_tick, and carry out its commands.
 *
 * Errors    A function that can fail returns an npctype_result. After an error nothing has changed, no result
 *           has been written, and npctype_last_error has a message.
 * Structs   Make one that begins with `size` by its npctype_default_ function, at the end of this file, and
 *           then set what differs. It can then grow without breaking a compiled game.
 * Strings   UTF-8, ending in a zero. An optional one is null.
 * Pointers  One that the game passes in stays the game's. It must be null or valid, and is not kept past
 *           the call. An array with a count of 0 can be null.
 *           One that the game gets back is npctype's, and is not freed. Unless its function says otherwise,
 *           it lasts until that same function is next called on that interpreter, or the interpreter is
 *           destroyed. The exceptions are a library and an interpreter, which the game destroys, once.
 * Threads   An interpreter takes one call at a time, from any thread. Another call meanwhile, such as one
 *           from a callback, gets NPCTYPE_ERROR_BUSY.
 * Units     Times are seconds. Lengths and angles are those of the interpreter's npctype_space.
 */
