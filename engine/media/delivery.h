/* What the two ways of delivering share: download.c pulls units over HTTP, and realtime.c is
 * WebRTC. A run takes each player through thousands of ticks, so what every tick does is inline
 * here. */
#pragma once

#include "engine/media/player.h"

void media_download_ask(Player *players, size_t count, const Scene *scene);
void media_download_play(Player *players, size_t count, const Scene *scene);
void media_realtime_ask(Player *players, size_t count, const Scene *scene);
void media_realtime_play(Player *players, size_t count, const Scene *scene);

/* In player.c */
void media_player_join(Player *player, const Scene *scene);
void media_player_keep_waiting(Player *player, const Scene *scene);
void media_player_follow_dips(Player *player, const Scene *scene);
size_t media_player_pick_edge(const Player *player, const Scene *scene);
void media_player_start(Player *player, const Scene *scene, int64_t now_ns);

/* Tells the observer, who must exist, of time spent on the player's edge. */
void media_player_report(const Player *player, const Scene *scene, int64_t from_ns, int64_t to_ns,
                         const char *text);

static inline bool media_player_is_present(const Player *player) {
    return player->phase != PHASE_ABSENT && player->phase != PHASE_GONE;
}

/* Half a tick, of a player that is present. */
typedef void HalfTick(Player *player, const Scene *scene);

static inline void media_players_each_ask(Player *players, size_t count, const Scene *scene,
                                          HalfTick *ask) {
    for (Player *player = players; player < players + count; player++) {
        if (player->phase == PHASE_ABSENT && player->traits.join_ns < scene->end_ns) {
            media_player_join(player, scene);
        }
        if (media_player_is_present(player)) {
            ask(player, scene);
        }
    }
}

static inline void media_players_each_play(Player *players, size_t count, const Scene *scene,
                                           HalfTick *play) {
    for (Player *player = players; player < players + count; player++) {
        if (!media_player_is_present(player)) {
            continue;
        }
        play(player, scene);
        if (!player->started) {
            media_player_keep_waiting(player, scene);
        }
        scene->uses[player->edge].viewers += player->weight;
    }
}

/* The rate of its own connection in this tick. */
static inline double media_player_access_bps(Player *player, const Scene *scene) {
    if (scene->start_ns >= player->access_until_ns) {
        media_player_follow_dips(player, scene);
    }
    return player->access_bps;
}

static inline void media_player_demand(const Player *player, const Scene *scene, double bits,
                                       double seconds) {
    if (scene->demands != NULL) {
        *scene->demands[player->edge]++ =
            (Demand){.weight = player->weight, .bits = bits, .seconds = seconds};
    }
}

/* Counts its time up to `until_ns`, of which `stalled_ns`, if positive, had no picture. */
static inline void media_player_count(Player *player, const Scene *scene, int64_t until_ns,
                                      int64_t stalled_ns) {
    const double s_per_ns = 1e-9;
    Viewing *viewing = scene->viewing;
    int64_t played_ns = until_ns - player->counted_ns;
    if (stalled_ns > 0) {
        viewing->stalled_s += player->weight * (double)stalled_ns * s_per_ns;
        played_ns -= stalled_ns;
    }

    double played_s = player->weight * (double)played_ns * s_per_ns;
    viewing->played_s += played_s;
    viewing->played_bits += played_s * player->playing_bps;
    viewing->delay_s2 += played_s * player->delay_ns * s_per_ns;
    player->counted_ns = until_ns;
}
