import { openOnDemand } from "../../design/loading.tsx";

const forecast = () => import("./forecast-dialog.tsx");

export function openForecast(scene: string): void {
  openOnDemand("Forecast", forecast, (code) => <code.ForecastDialog scene={scene} />);
}
