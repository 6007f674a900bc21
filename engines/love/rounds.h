/* Made by `tickwire types`. */
#pragma once
#include <stdint.h>
#pragma pack(push, 4)

#define RoundsRunner_NAME "Runner"
#define RoundsRunner_SHAPE "{position:{x:f32,y:f32},velocity:{x:f32,y:f32}}"
typedef struct {
    struct { float x, y; } position;
    struct { float x, y; } velocity;
} RoundsRunner;

#define RoundsPurse_NAME "Purse"
#define RoundsPurse_SHAPE "{coins:u32}"
typedef struct {
    uint32_t coins;
} RoundsPurse;

#define RoundsCoin_NAME "Coin"
#define RoundsCoin_SHAPE "{position:{x:f32,y:f32}}"
typedef struct {
    struct { float x, y; } position;
} RoundsCoin;

#define RoundsOwner_NAME "Owner"
#define RoundsOwner_SHAPE "u32"
typedef struct {
    uint32_t value;
} RoundsOwner;

#define RoundsShow_NAME "Show"
#define RoundsShow_SHAPE "<Predicted|Interpolated|Latest>"
enum { RoundsShowValue_Predicted, RoundsShowValue_Interpolated, RoundsShowValue_Latest };
typedef struct {
    uint32_t value;
} RoundsShow;

#define RoundsSimulated_NAME "Simulated"
#define RoundsSimulated_SHAPE "{}"

#define RoundsStick_NAME "Stick"
#define RoundsStick_SHAPE "{direction:{x:f32,y:f32}}"
typedef struct {
    struct { float x, y; } direction;
} RoundsStick;

#pragma pack(pop)
