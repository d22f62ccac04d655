/* WebRTC: frames are pushed as they are made, so a shortage costs quality and never adds delay. */
#include <stdio.h>

#include "engine/media/delivery.h"

#define KEYFRAME_EVERY_NS NS_PER_S
#define ADAPT_NS (500 * NS_PER_MS) /* for the sender to notice a shortage and switch down */

enum {
    CONNECT_TRIPS = 4 /* signalling, connectivity checks, and two for the keys */
};

static int64_t first_frame_ns(const Player *player, const Scene *scene) {
    return player->traits.join_ns + CONNECT_TRIPS * scene->routes[player->edge].reply_ns +
           (int64_t)(player->traits.luck * (double)KEYFRAME_EVERY_NS) +
           scene->plan->player.jitter_ns;
}

static inline void ask(Player *player, const Scene *scene) {
    if (!player->started && first_frame_ns(player, scene) >= scene->end_ns) {
        return;
    }
    const Video *video = &scene->plan->video;
    double bps = video->rung_bps[media_rung_within(video, media_player_access_bps(player, scene))];
    player->phase = PHASE_RECEIVING;
    media_player_demand(player, scene, bps * TICK_S, TICK_S);
}

static void start(Player *player, const Scene *scene) {
    int64_t now_ns = time_later(first_frame_ns(player, scene), scene->start_ns);
    media_player_start(player, scene, now_ns);
    scene->uses[player->edge].requests += player->weight;
    if (scene->observer != NULL) {
        media_player_report(player, scene, player->traits.join_ns, now_ns, "connecting");
    }
}

static void switch_rung(Player *player, const Scene *scene, int rung) {
    double bps = scene->plan->video.rung_bps[rung];
    int64_t frozen_ns = bps < player->playing_bps ? ADAPT_NS - scene->plan->player.jitter_ns : 0;
    player->dry_ns = time_later(player->dry_ns, player->counted_ns + frozen_ns);
    player->rung = rung;
    player->playing_bps = bps;

    if (scene->observer != NULL) {
        char text[64];
        snprintf(text, sizeof text, "switching to %s", units_format(bps / 1e3, UNIT_KBPS).text);
        media_player_report(player, scene, player->counted_ns,
                            time_later(player->counted_ns, player->dry_ns), text);
    }
}

static inline void play(Player *player, const Scene *scene) {
    const Video *video = &scene->plan->video;
    const Route *route = &scene->routes[player->edge];
    double access_bps = media_player_access_bps(player, scene);
    double bps = access_bps < route->fair_bps ? access_bps : route->fair_bps;
    bool starved = bps < video->rung_bps[0];
    if (player->phase != PHASE_RECEIVING || (starved && !player->started)) {
        return;
    }
    if (!player->started) {
        start(player, scene);
    }

    int rung = media_rung_within(video, bps);
    if (video->rung_bps[rung] != player->playing_bps) {
        switch_rung(player, scene, rung);
    }
    if (starved) {
        player->dry_ns = time_later(player->dry_ns, scene->end_ns);
    }
    int64_t transit_ns = route->origin_ns + route->reply_ns / 2;
    player->delay_ns = (double)(video->lead_ns + transit_ns + scene->plan->player.jitter_ns);

    int64_t passed_ns = scene->end_ns - player->counted_ns;
    int64_t frozen_ns = time_earlier(player->dry_ns, scene->end_ns) - player->counted_ns;
    media_player_count(player, scene, scene->end_ns, frozen_ns);
    scene->uses[player->edge].bits +=
        player->weight * (starved ? bps : player->playing_bps) * time_to_s(passed_ns);
}

void media_realtime_ask(Player *players, size_t count, const Scene *scene) {
    media_players_each_ask(players, count, scene, ask);
}

void media_realtime_play(Player *players, size_t count, const Scene *scene) {
    media_players_each_play(players, count, scene, play);
}
