// What the app does once for all its surfaces: messages, downloads, copying, and keeping fresh.

behaviours.push((surface) => {
  const { el, model, send, signal } = surface;
  let fading;

  const HANDLERS = {
    written: () => send("catch_up"),
    toast({ text, kind }) {
      const box = el.querySelector(".cn-toast");
      box.textContent = text;
      box.dataset.jsKind = kind;
      clearTimeout(fading);
      fading = setTimeout(() => (box.textContent = ""), 4000 + 60 * text.length);
    },
    download({ name }, buffers) {
      const link = Object.assign(document.createElement("a"), { download: name });
      link.href = URL.createObjectURL(new Blob(buffers));
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    },
    async copy({ text }) {
      try {
        await navigator.clipboard.writeText(text);
        HANDLERS.toast({ text: "Copied.", kind: "info" });
      } catch {
        HANDLERS.toast({ text: "The browser would not let this page copy. Download it instead.", kind: "error" });
      }
    },
  };
  const receive = (message, buffers) => HANDLERS[message.type]?.(message, buffers);
  const isInApp = (target) => el.closest(".cn-app")?.contains(target);
  model.on("msg:custom", receive);
  document.addEventListener("cn-shell", (event) => isInApp(event.target) && receive(event.detail), { signal });
  document.addEventListener("pointerdown", ({ target }) => {
    const box = el.querySelector(".cn-toast");
    if (box && isInApp(target) && !box.contains(target)) box.textContent = "";
  }, { signal });

  // Inside a cell, Lab cancels the input that Enter makes, so no form would be sent and no line broken.
  document.addEventListener("beforeinput", (event) => isInApp(event.target) && event.stopPropagation(), { capture: true, signal });

  // Another kernel or the command line may have written while this tab was in the background.
  window.addEventListener("focus", () => send("catch_up"), { signal });
  send("catch_up");
  return () => model.off("msg:custom", receive);
});
