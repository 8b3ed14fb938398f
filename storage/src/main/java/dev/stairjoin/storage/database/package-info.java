/** Tables of other databases, read best first through JDBC cursors. */
@NullMarked
package dev.stairjoin.storage.database;

import org.jspecify.annotations.NullMarked;
