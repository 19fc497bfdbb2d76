// affray/client

export { distance, formatSquare, gap, type Square } from "@affray/shared/board/square";
export type { Library } from "@affray/shared/forms/library";
export { type Outcome, outcomesOf } from "@affray/shared/ledger/outcomes";
export { formatHeading, formatLedger, formatStep } from "@affray/shared/ledger/sentences";
export type { Cue, PassageView, Status, Step } from "@affray/shared/ledger/steps";
export { limits } from "@affray/shared/limits";
export type { Option, Options } from "@affray/shared/protocol/autoplay";
export type {
  Answer,
  Attendance,
  CreatedRoom,
  CreatedSeat,
  Invitation,
  Member,
  NewRoom,
  OpeningAnswer,
  Ping,
  ReturnAnswer,
  Sharing,
} from "@affray/shared/protocol/calls";
export type { ForecastAnswer, ForecastCall, ForecastProgress } from "@affray/shared/protocol/forecast-call";
export { isHelper } from "@affray/shared/protocol/helper-seats";
export type { Addition } from "@affray/shared/protocol/library";
export { formatLink, type Link, parseLink } from "@affray/shared/protocol/links";
export type { LogEntry, LogPage } from "@affray/shared/protocol/log";
export type { MapTile, MapTiles } from "@affray/shared/protocol/map-tiles";
export type { Me, Preview } from "@affray/shared/protocol/questions";
export type { Storage } from "@affray/shared/protocol/storage";
export type { DrawingView, HandoutView } from "@affray/shared/protocol/table-talk";
export type { ImportAnswer, PictureAnswer } from "@affray/shared/protocol/uploads";
export { protocolVersion } from "@affray/shared/protocol/version";
export {
  type AreaView,
  type CombatantView,
  type ConditionView,
  changedCombatant,
  type PoolView,
  type PromptView,
  recordOf,
  type SceneView,
  type SettingsView,
  type View,
  type ViewChange,
  type WallView,
} from "@affray/shared/protocol/view";
export { type Fight, fightsIn } from "@affray/shared/recap/fights";
export { type Recap, recapOf } from "@affray/shared/recap/recap";
export { type Moment, momentAfter, Timeline } from "@affray/shared/recap/timeline";
export { formatRecap } from "@affray/shared/recap/wording";
export { isRefusal, type Refusal, type RefusalCode } from "@affray/shared/refusal";
export type { Command, CommandFor, CommandType } from "./command-types.ts";
export { createRoom, importTable, newToken, RoomApi } from "./http-api.ts";
export { type Courier, type ImportOptions, type MapOptions, RoomFiles, type UploadOptions } from "./room-files.ts";
export { type ForecastOptions, RoomForecasts } from "./room-forecasts.ts";
export { type AdditionOptions, RoomLibrary } from "./room-library.ts";
export { RoomStorage } from "./room-storage.ts";
export { type ConnectionStatus, joinTable, type TableConnection, type TableEvents } from "./table-connection.ts";
