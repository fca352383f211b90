/** Where a page has come from. served.js, packaged.js and jatos.js each set one for page.js. */
interface Site {
    /** Gives null if the site cannot be reached now, and fails if this browser cannot run the page. */
    open(): Promise<{ program: ArrayBuffer; link: string; packaging?: Packaging } | null>;
    /** Whether a file is sure to be saved. Only a site whose sessions come back as files has this. */
    maySave?(): boolean;
    medium(sha256: string): Promise<ArrayBuffer | null>;
    /** Carries out a request, and gives its reply. */
    post(path: string, body: string): Promise<string>;
    /** Keeps the link's parameters, so that a reload has them. With none, the link is as it was first opened. */
    showLink(parameters: string): void;
    endRun?(isCompleted: boolean): Promise<void>;
}

/** news.rs describes these. */
interface Packaging {
    bundle: string;
    is_test_run: boolean;
    utc_offset: number;
}

declare var site: Site;

/** As much of JATOS's own script as the page uses. */
declare var jatos: {
    onLoad(callback: () => void): void;
    /** This is missing if the script could not reach its server. */
    urlQueryParameters?: Record<string, string>;
    workerType?: string;
    appendResultData(text: string): PromiseLike<unknown>;
    endStudyWithoutRedirect(isSuccessful: boolean): PromiseLike<unknown>;
    batchSession: {
        get(name: string): unknown;
        add(path: string, value: unknown): PromiseLike<unknown>;
    };
};
