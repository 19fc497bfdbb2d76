// In the build, these stand in for the parts of the Colyseus SDK that Affray's server never calls for.

/** For logins. Every client makes one, and ours have tokens instead. */
export class Auth {}

/** For WebTransport. */
export class H3TransportTransport {}

/** For a room that takes a stream of inputs. */
export class RoomInput {}
