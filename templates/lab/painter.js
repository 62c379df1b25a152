// Replays the engine's drawings on a canvas, as type/paint_drawing.c does with Cairo.
/* exported LabPainter */

class LabPainter {
  static UNITS_PER_EM = 1000;

  /** @param {LabData["lettering"]} lettering */
  constructor(lettering) {
    this.lettering = lettering;
    /** @type {Path2D[]} */
    this.pieces = [];
    /** @type {0 | 1} which of a colour's two values counts */
    this.theme = 0;
    this.raster = document.createElement("canvas");
  }

  /** @param {Colour} colour */
  style(colour) {
    const argb = colour[this.theme];
    return `#${(((argb << 8) | (argb >>> 24)) >>> 0).toString(16).padStart(8, "0")}`;
  }

  /** @param {number} number */
  piece(number) {
    const path = new Path2D();
    for (const [outline, x, y, size] of this.lettering.pieces[number] ?? []) {
      const scale = size / LabPainter.UNITS_PER_EM;
      path.addPath(new Path2D(this.lettering.outlines[outline]), { a: scale, d: scale, e: x, f: y });
    }
    return path;
  }

  /** @param {CanvasRenderingContext2D} context @param {PathShape} shape */
  path(context, shape) {
    const path = new Path2D(shape.path);
    if (shape.fill[this.theme] >>> 24) {
      context.fillStyle = this.style(shape.fill);
      context.fill(path);
    }
    if (shape.width > 0) {
      context.strokeStyle = this.style(shape.stroke);
      context.lineWidth = shape.width;
      context.setLineDash(shape.dashes[1] > 0 ? shape.dashes : []);
      context.stroke(path);
    }
  }

  /** @param {CanvasRenderingContext2D} context @param {TextShape} shape */
  text(context, shape) {
    context.fillStyle = this.style(shape.fill);
    for (const [number, x, y] of shape.pieces) {
      context.save();
      context.translate(shape.x, shape.y);
      context.rotate(shape.angle);
      context.translate(x * shape.size, y * shape.size);
      context.scale(shape.size / LabPainter.UNITS_PER_EM, shape.size / LabPainter.UNITS_PER_EM);
      context.fill((this.pieces[number] ??= this.piece(number)));
      context.restore();
    }
  }

  /** @param {CanvasRenderingContext2D} context @param {RasterShape} shape */
  image(context, { area, columns, palette, pixels }) {
    const image = new ImageData(columns, pixels.length / columns);
    const bytes = new DataView(image.data.buffer);
    pixels.forEach((entry, i) => {
      const argb = palette[entry]?.[this.theme] ?? 0;
      bytes.setUint32(4 * i, (argb << 8) | (argb >>> 24));
    });
    Object.assign(this.raster, { width: image.width, height: image.height });
    this.raster.getContext("2d")?.putImageData(image, 0, 0);
    context.drawImage(this.raster, ...area);
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Drawing} drawing
   * @param {number} width in the screen's own pixels
   */
  paint(canvas, drawing, width) {
    const height = Math.max(1, Math.round((width * drawing.height) / drawing.width));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d");
    if (!context) return;
    context.reset();
    context.scale(width / drawing.width, height / drawing.height);
    context.lineCap = context.lineJoin = "round";
    for (const shape of drawing.shapes) {
      if (shape.kind === "path") this.path(context, shape);
      else if (shape.kind === "text") this.text(context, shape);
      else if (shape.kind === "raster") this.image(context, shape);
      else if (shape.kind === "unclip") context.restore();
      else {
        context.save();
        context.beginPath();
        context.rect(...shape.area);
        context.clip();
      }
    }
  }
}
