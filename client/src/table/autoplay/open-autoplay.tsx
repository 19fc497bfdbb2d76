import { openOnDemand } from "../../design/loading.tsx";

const autoplay = () => import("./autoplay-dialog.tsx");

export const openAutoplay = (): void => openOnDemand("Autoplay", autoplay, (code) => <code.AutoplayDialog />);
