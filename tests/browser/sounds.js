// Renders every sound of the shell and of a game, first as it is and then muted.
// It gives each sound's two peaks. The page must have been touched, and must have made no sound.
async (game) => {
  const shell = document.querySelector('link[href$="shell.css"]').href;
  const { play, setMuted, SOUNDS } = await import(new URL("sound.js", shell));
  const own = await import(new URL(`../${game}/sounds.js`, shell));
  const sounds = [...Object.keys(SOUNDS).map((name) => [name, name]), ...Object.entries(own.SOUNDS)];
  const [rate, seconds] = [8000, 1.5];
  const recorder = new OfflineAudioContext(1, rate * seconds * sounds.length * 2, rate);
  let slot = 0;
  Object.defineProperties(recorder, {
    currentTime: { get: () => slot * seconds },
    state: { value: "running" },
  });
  window.AudioContext = function () {
    return recorder;
  };
  for (const isMuted of [false, true]) {
    setMuted(isMuted);
    for (const [, sound] of sounds) {
      play(sound);
      slot++;
    }
  }
  setMuted(false);
  const samples = (await recorder.startRendering()).getChannelData(0);
  const peak = (at) =>
    samples
      .subarray(at * rate * seconds, (at + 1) * rate * seconds)
      .reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return sounds.map(([name], index) => [name, peak(index), peak(index + sounds.length)]);
}
