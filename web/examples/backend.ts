/** A backend's part in a fleet: has Agones find room for a match, and signs a ticket for each of its players. */

import { SignJWT } from "jose";

/** What a page needs: `connect(address, { wasm, fingerprint, match: { ticket } })`. */
export interface Invitation {
  address: string;
  fingerprint: string;
  ticket: string;
}

interface Allocation {
  state: string;
  gameServerName: string;
  address: string;
  ports: { port: number }[];
  metadata: { annotations: Record<string, string> };
}

const FLEET = { "agones.dev/fleet": "tickwire-matches" };

/** As deploy/matches/allocation.yaml. `api` is the cluster's, such as `kubectl proxy` offers. */
async function allocate(api: string, code: string): Promise<Allocation> {
  const spec = {
    selectors: [
      { gameServerState: "Allocated", matchLabels: { ...FLEET, "agones.dev/sdk-admitting": "true" }, lists: { matches: { minAvailable: 1 } } },
      { gameServerState: "Ready", matchLabels: FLEET },
    ],
    priorities: [{ type: "List", key: "matches", order: "Ascending" }],
    lists: { matches: { addValues: [code] } },
  };
  const response = await fetch(`${api}/apis/allocation.agones.dev/v1/namespaces/default/gameserverallocations`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ apiVersion: "allocation.agones.dev/v1", kind: "GameServerAllocation", spec }),
  });
  if (!response.ok) throw new Error(`the cluster answered ${response.status}`);
  const { status } = (await response.json()) as { status: Allocation };
  if (status.state !== "Allocated") throw new Error(`no server has room: ${status.state}`);
  return status;
}

export async function startMatch(api: string, secret: string, players: string[], options: Record<string, string> = {}): Promise<Invitation[]> {
  const code = crypto.randomUUID();
  const server = await allocate(api, code);
  const invite = async (player: string): Promise<Invitation> => ({
    address: `https://${server.address}:${server.ports[0].port}`,
    fingerprint: server.metadata.annotations["agones.dev/sdk-fingerprint"],
    ticket: await new SignJWT({ match: code, options })
      .setProtectedHeader({ alg: "HS256" })
      .setSubject(player)
      .setAudience(server.gameServerName)
      .setJti(crypto.randomUUID())
      .setExpirationTime("1 minute")
      .sign(new TextEncoder().encode(secret)),
  });
  return Promise.all(players.map(invite));
}
