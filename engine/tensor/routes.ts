/** How a request passes through each tensor. The bandit chooses among them. */
export const PTCA_ROUTES = {
  standard: "One exchange",
  deep_solve: "Ten exchanges",
  heptagram_boost: "Ring and hub coupled twice as tightly",
  sentinel_focus: "Only the channels whose sentinel last failed",
};

export const PCNA_ROUTES = {
  adjacency_8: "Neighbours at eight distances",
  ring_53: "The two next nodes",
  full_diffusion: "All nodes",
  hub_only: "Node 0 alone",
};

export type PtcaRoute = keyof typeof PTCA_ROUTES;
export type PcnaRoute = keyof typeof PCNA_ROUTES;

export interface Routes {
  ptca: PtcaRoute;
  pcna: PcnaRoute;
}

/** What a request takes when the bandit does not choose. */
export const DEFAULT_ROUTES: Routes = { ptca: "standard", pcna: "adjacency_8" };

export const routesOf = (choices?: {
  ptca_route?: { name: PtcaRoute };
  pcna_route?: { name: PcnaRoute };
}): Routes => ({
  ptca: choices?.ptca_route?.name ?? DEFAULT_ROUTES.ptca,
  pcna: choices?.pcna_route?.name ?? DEFAULT_ROUTES.pcna,
});
