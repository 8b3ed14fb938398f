/** The database that holds records, scores, tasks and answers: an SQLite file or PostgreSQL. */
@NullMarked
package dev.stairjoin.match.store;

import org.jspecify.annotations.NullMarked;
