// The part of Leaflet 1.7 that the page uses. Debian has no package with its types.
//
// Leaflet takes a string for a tooltip, popup or icon as HTML. These types allow only elements, so that names stay text.

declare namespace L {
  type Position = [number, number] | LatLng;
  type Pixel = [number, number] | Point;

  interface LatLng {
    lat: number;
    lng: number;
    wrap(): LatLng;
    distanceTo(other: Position): number;
  }
  interface LatLngBounds {
    contains(other: LatLngBounds): boolean;
  }
  interface Point {
    x: number;
    y: number;
    add(other: Point): Point;
    subtract(other: Point): Point;
    divideBy(divisor: number): Point;
  }
  interface MouseEvent {
    latlng: LatLng;
  }
  interface Events {
    click: MouseEvent;
    mousemove: MouseEvent;
    zoomanim: { center: LatLng; zoom: number };
    tileloadstart: { tile: HTMLImageElement };
  }
  interface Evented {
    on<Name extends keyof Events>(name: Name, handler: (event: Events[Name]) => void): this;
    on(names: string, handler: () => void): this;
    off(names: string, handler: () => void): this;
    once(name: string, handler: () => void): this;
  }
  interface Map extends Evented {
    setView(centre: Position, zoom: number, options?: { animate?: boolean }): this;
    fitBounds(bounds: LatLngBounds, options: { padding: Pixel; maxZoom: number; animate: boolean }): this;
    getBounds(): LatLngBounds;
    getBoundsZoom(bounds: LatLngBounds): number;
    getCenter(): LatLng;
    getZoom(): number;
    getZoomScale(to: number, from: number): number;
    getSize(): Point;
    zoomIn(): this;
    zoomOut(): this;
    project(position: Position, zoom: number): Point;
    unproject(pixel: Pixel, zoom: number): LatLng;
    containerPointToLatLng(pixel: Pixel): LatLng;
    containerPointToLayerPoint(pixel: Pixel): Point;
    createPane(name: string): HTMLElement;
    getPane(name: string): HTMLElement;
    closePopup(): this;
    invalidateSize(): this;
  }
  interface Layer extends Evented {
    addTo(parent: Map | LayerGroup): this;
    remove(): this;
    bindTooltip(content: HTMLElement | (() => HTMLElement), options?: object): this;
  }
  class Layer {
    onAdd(map: Map): void;
    onRemove(map: Map): void;
    getEvents(): object;
  }
  interface LayerGroup extends Layer {
    clearLayers(): this;
    removeLayer(layer: Layer): this;
  }
  interface Path extends Layer {
    getElement(): SVGElement | undefined;
    bringToFront(): this;
    bringToBack(): this;
  }
  interface Marker extends Layer {
    getLatLng(): LatLng;
    setLatLng(position: Position): this;
  }
  interface Popup extends Layer {
    setLatLng(position: Position): this;
    setContent(content: HTMLElement): this;
    openOn(map: Map): this;
  }
  interface Control {
    addTo(map: Map): this;
    remove(): this;
  }
  interface PathOptions {
    className?: string;
    interactive?: boolean;
    bubblingMouseEvents?: boolean;
    radius?: number;
  }

  function map(element: HTMLElement, options: object): Map;
  function latLng(position: Position): LatLng;
  function latLngBounds(positions: Position[]): LatLngBounds;
  function layerGroup(): LayerGroup;
  function tileLayer(url: string, options: object): Layer;
  function polyline(positions: Position[], options: PathOptions): Path;
  function circle(centre: Position, options: PathOptions): Path;
  function circleMarker(centre: Position, options: PathOptions): Path & { setLatLng(to: Position): Path };
  function marker(position: Position, options: object): Marker;
  function divIcon(options: { html: Element; className: string; iconSize: Pixel; iconAnchor: Pixel }): object;
  function popup(options: object): Popup;
  function tooltip(options: object): Popup;

  const control: { scale(options: { metric: boolean; imperial: boolean }): Control };
  const DomEvent: { disableClickPropagation(element: HTMLElement): void };
  const DomUtil: { setTransform(element: HTMLElement, offset: Point, scale: number): void };
}
