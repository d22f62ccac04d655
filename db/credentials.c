#include "db/credentials.h"

#include "base/text.h"
#include "db/grade_log.h"
#include "db/sql.h"

bool credentials_keys(Database *database, int64_t person, LinkedKeys *keys, Error *error) {
    *keys = (LinkedKeys){0};
    sql_begin_read(database);
    sqlite3_stmt *row =
        sql_query(database,
                  "SELECT learner, key, added_at FROM keys JOIN people USING (learner)"
                  " WHERE learner = ?1 OR (?1 = 0 AND NOT withdrawn) ORDER BY keys.rowid",
                  SQL_VALUES(SQL_INTEGER(person)));
    while (sql_next(database, row)) {
        keys->items = memory_extend(keys->items, keys->count, sizeof *keys->items);
        keys->items[keys->count++] =
            (LinkedKey){.person = sqlite3_column_int64(row, 0),
                        .key = arena_copy_string(&keys->arena, sql_text(row, 1)),
                        .added_at = sqlite3_column_int64(row, 2)};
    }
    return sql_end(database, error);
}

void credentials_free_keys(LinkedKeys *keys) {
    free(keys->items);
    arena_free(&keys->arena);
    *keys = (LinkedKeys){0};
}

static int64_t key_owner(Database *database, const char *key) {
    return sql_run(database, "SELECT learner FROM keys WHERE key = ?", SQL_VALUES(SQL_TEXT(key)));
}

bool credentials_key_owner(Database *database, const char *key, int64_t *person, Error *error) {
    sql_begin_read(database);
    *person = key_owner(database, key);
    return sql_end(database, error);
}

bool credentials_remove(Database *database, int64_t person, const char *key, Error *error) {
    sql_begin_write(database);
    sql_run(database, "DELETE FROM keys WHERE learner = ?1 AND (key = ?2 OR ?2 IS NULL)",
            SQL_VALUES(SQL_INTEGER(person), SQL_TEXT(key)));
    if (key == NULL) {
        sql_run(database, "DELETE FROM passphrases WHERE learner = ?",
                SQL_VALUES(SQL_INTEGER(person)));
        sql_run(database, "DELETE FROM codes WHERE learner = ?", SQL_VALUES(SQL_INTEGER(person)));
    }
    return sql_end(database, error);
}

bool credentials_set_codes(Database *database, const NewCode *codes, size_t count, CodeIssue issue,
                           Error *error) {
    sql_begin_write(database);
    for (size_t i = 0; i < count; i++) {
        sql_run(database, "REPLACE INTO codes (learner, hash, expires_at) VALUES (?, ?, ?)",
                SQL_VALUES(SQL_INTEGER(codes[i].person), SQL_TEXT(codes[i].hash),
                           SQL_INTEGER(issue.expires_at)));
        if (codes[i].person != issue.author) {
            grade_log_store(database, &(GradeEntry){.learner = codes[i].person,
                                                    .kind = GRADE_CODE,
                                                    .value = (double)issue.expires_at,
                                                    .author = issue.author,
                                                    .made_at = issue.now});
        }
    }
    return sql_end(database, error);
}

static int64_t code_owner(Database *database, const char *hash, int64_t now) {
    return sql_run(database,
                   "SELECT learner FROM codes JOIN people USING (learner)"
                   " WHERE hash = ? AND expires_at > ? AND NOT withdrawn",
                   SQL_VALUES(SQL_TEXT(hash), SQL_INTEGER(now)));
}

bool credentials_code_owner(Database *database, const char *hash, int64_t now, int64_t *person,
                            Error *error) {
    sql_begin_read(database);
    *person = code_owner(database, hash, now);
    return sql_end(database, error);
}

static void store_passphrase(Database *database, int64_t person, const char *hash) {
    sql_run(database, "REPLACE INTO passphrases (learner, hash) VALUES (?, ?)",
            SQL_VALUES(SQL_INTEGER(person), SQL_TEXT(hash)));
}

bool credentials_redeem(Database *database, const char *code_hash, int64_t now, const char *key,
                        const char *passphrase_hash, Error *error) {
    sql_begin_write(database);
    int64_t person = code_owner(database, code_hash, now);
    int64_t holder = key != NULL ? key_owner(database, key) : 0;
    bool usable = person != 0 && (holder == 0 || holder == person);
    if (usable) {
        sql_run(database, "DELETE FROM codes WHERE learner = ?", SQL_VALUES(SQL_INTEGER(person)));
    }
    if (usable && key == NULL) {
        store_passphrase(database, person, passphrase_hash);
    } else if (usable && holder == 0) {
        sql_run(database, "INSERT INTO keys (key, learner, added_at) VALUES (?, ?, ?)",
                SQL_VALUES(SQL_TEXT(key), SQL_INTEGER(person), SQL_INTEGER(now)));
    }

    return sql_end(database, error) &&
           (usable || error_set(error, person == 0 ? "that code has just been used or has expired"
                                                   : "someone else has joined with this computer's "
                                                     "key, so it is shared: use a passphrase"));
}

bool credentials_set_passphrase(Database *database, int64_t person, const char *hash,
                                Error *error) {
    sql_begin_write(database);
    store_passphrase(database, person, hash);
    return sql_end(database, error);
}

bool credentials_passphrase(Database *database, const char *login, int64_t *person, char *hash,
                            size_t size, Error *error) {
    *person = 0;
    sql_begin_read(database);
    sqlite3_stmt *row =
        sql_query(database,
                  "SELECT learner, hash FROM passphrases JOIN people USING (learner)"
                  " WHERE ?1 != '' AND ?1 COLLATE NOCASE IN (student_id, email) AND NOT withdrawn",
                  SQL_VALUES(SQL_TEXT(login)));
    for (int found = 0; sql_next(database, row); found++) {
        *person = found == 0 ? sqlite3_column_int64(row, 0) : 0;
        text_copy(hash, size, sql_text(row, 1));
    }
    return sql_end(database, error);
}

bool credentials_count(Database *database, int64_t person, Credentials *credentials, Error *error) {
    *credentials = (Credentials){0};
    sql_begin_read(database);
    sqlite3_stmt *row = sql_query(database,
                                  "SELECT (SELECT count(*) FROM keys WHERE learner = ?1),"
                                  " (SELECT count(*) FROM passphrases WHERE learner = ?1),"
                                  " (SELECT expires_at FROM codes WHERE learner = ?1)",
                                  SQL_VALUES(SQL_INTEGER(person)));
    while (sql_next(database, row)) {
        *credentials = (Credentials){.keys = sqlite3_column_int(row, 0),
                                     .has_passphrase = sqlite3_column_int(row, 1) > 0,
                                     .code_expires_at = sqlite3_column_int64(row, 2)};
    }
    return sql_end(database, error);
}

bool credentials_count_guess(Database *database, const Guess *guess, int64_t *id, Error *error) {
    sql_begin_write(database);
    sql_run(database, "DELETE FROM guesses WHERE made_at <= ?",
            SQL_VALUES(SQL_INTEGER(guess->now - guess->window_s)));
    *id = sql_run(database,
                  "INSERT INTO guesses (source, target, made_at) SELECT ?1, ?2, ?3"
                  " WHERE (SELECT count(*) FROM guesses WHERE source = ?1) < ?4"
                  " AND (SELECT count(*) FROM guesses WHERE target = ?2) < ?5 RETURNING id",
                  SQL_VALUES(SQL_TEXT(guess->source), SQL_TEXT(guess->target),
                             SQL_INTEGER(guess->now), SQL_INTEGER(guess->most_by_source),
                             SQL_INTEGER(guess->most_at_target)));
    return sql_end(database, error);
}

bool credentials_forget_guess(Database *database, int64_t id, Error *error) {
    sql_begin_write(database);
    sql_run(database, "DELETE FROM guesses WHERE id = ?", SQL_VALUES(SQL_INTEGER(id)));
    return sql_end(database, error);
}
