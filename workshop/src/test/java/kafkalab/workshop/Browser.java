package kafkalab.workshop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kafkalab.broker.TempFiles;
import kafkalab.client.time.Await;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** Headless Chromium from the PATH, with a projector's 1280 by 720. */
final class Browser implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final ChromeDriver driver;

    Browser() {
        var options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--user-data-dir=" + TempFiles.folder("browser"));
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
        resize();
    }

    private void resize() {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 1280, "height", 720, "deviceScaleFactor", 1, "mobile", false));
    }

    private static File onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new AssertionError(program + " is not on the PATH"));
    }

    void open(String address) {
        driver.get(address);
    }

    void reload() {
        driver.navigate().refresh();
    }

    String tab() {
        return driver.getWindowHandle();
    }

    /** A window of its own, because a browser slows the timers of a hidden tab. */
    String openTab(String address) {
        driver.switchTo().newWindow(WindowType.WINDOW);
        resize();
        open(address);
        return tab();
    }

    void switchTo(String tab) {
        driver.switchTo().window(tab);
    }

    /** By keyboard. */
    void press(String selector) {
        await(selector + ":enabled", "");
        find(selector).sendKeys(Keys.ENTER);
    }

    Actions pointer() {
        return new Actions(driver, Duration.ZERO);
    }

    /** Waits until the page has had this many more answers, for a claim that something stays as it is. */
    void awaitRefreshes(int count) {
        run("performance.clearResourceTimings()");
        awaitTrue("performance.getEntriesByType('resource').filter(each => each.name.includes('/state')).length > "
                + count);
    }

    void awaitTrue(String expression) {
        assertThat(Await.until(PATIENCE, () -> Boolean.TRUE.equals(run("return " + expression))))
                .as(expression)
                .isTrue();
    }

    /** The text of each visible element that matches, and that is cut off or must be scrolled. */
    List<?> clipped(String selector) {
        return (List<?>) run("""
                return [...document.querySelectorAll(arguments[0])]
                  .filter(each => each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight + 3)
                  .map(each => each.id || each.textContent)""", selector);
    }

    WebElement find(String selector) {
        await(selector, "");
        return driver.findElement(By.cssSelector(selector));
    }

    Object run(String script, Object... arguments) {
        return driver.executeScript(script, arguments);
    }

    /** The text of every element that matches, a line each; null if there is none. */
    String text(String selector) {
        return (String) run(
                "const all = [...document.querySelectorAll(arguments[0])];"
                        + "return all.length ? all.map(each => each.textContent.replace(/\\s+/g, ' ').trim()).join('\\n') : null",
                selector);
    }

    void await(String selector, String regex) {
        var pattern = Pattern.compile(regex);
        var seen = new AtomicReference<String>();
        Await.until(
                PATIENCE,
                () -> seen.updateAndGet(old -> text(selector)) != null
                        && pattern.matcher(seen.get()).find());
        assertThat(seen.get()).as(selector).containsPattern(pattern);
    }

    /** It goes to target/. */
    void screenshot(String name) throws IOException {
        Files.write(Path.of("target", name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    }

    @Override
    public void close() {
        driver.quit();
    }
}
